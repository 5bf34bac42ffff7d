"""Writes actual.pt and expected.pt, with one planted fault in each pair of tensors.

    plant_causes.py layers|traps SEED ROUNDS

A tensor is called "NUMBER DATA FAULT", and FAULT is the kind of finding that names it. "layers" plants each fault in the
outputs of small networks, where actual has been through float16 or bfloat16 at every step. "traps" takes data on which
chance is most likely to look like a cause.
"""

import math
import random
import sys

import torch
import torch.nn.functional as F


def transformer(low):
    """Some tensors of one block, whose input has a few outlying channels as a language model's has."""
    tokens, heads, size = random.randint(20, 48), random.choice([3, 4, 6]), random.choice([16, 32])
    width = heads * size
    x = torch.randn(tokens, width) * (1 + 12 * (torch.rand(width) < 0.03)) * (0.5 + torch.rand(tokens, 1))
    gain = 1 + 0.2 * torch.randn(width)
    weights = [torch.randn(width, width) / math.sqrt(width) for _ in range(5)]
    mask = torch.full((tokens, tokens), -math.inf).triu(1)

    def run(rounded):
        normed = rounded(rounded(x) * (x.square().mean(-1, keepdim=True) + 1e-6).rsqrt() * rounded(gain))
        q, k, v = (rounded(normed @ rounded(w)).reshape(tokens, heads, size).transpose(0, 1) for w in weights[:3])
        scores = rounded((q @ k.transpose(1, 2) / size + mask).softmax(-1))
        mixed = rounded(scores @ v)
        hidden = rounded(rounded(x) + mixed.transpose(0, 1).reshape(tokens, width) @ rounded(weights[3]))
        gated = rounded(F.silu(normed @ rounded(weights[4])))
        return {"norm": normed, "query": q, "attention": mixed, "residual": hidden, "silu": gated}

    return run(lambda t: t.to(low).float()), run(lambda t: t)


def convolutions(low):
    channels, side = random.choice([12, 16, 24]), random.randint(10, 16)
    image = F.interpolate(torch.randn(2, 3, 5, 5), size=(side, side + 2), mode="bicubic") + 0.1 * torch.randn(side + 2)
    first, second = torch.randn(channels, 3, 3, 3) / 5, torch.randn(channels, channels, 3, 3) / math.sqrt(9 * channels)
    bias = 0.2 * torch.randn(channels)

    def run(rounded):
        inner = rounded(F.conv2d(rounded(image), rounded(first), bias, padding=1))
        return {"conv": inner, "relu": rounded(F.conv2d(inner.relu(), rounded(second), bias, padding=1).relu())}

    return run(lambda t: t.to(low).float()), run(lambda t: t)


def layer():
    low = random.choice([torch.float16, torch.bfloat16])
    actual, expected = random.choice([transformer, transformer, convolutions])(low)
    name = random.choice(list(actual))
    return name, actual[name].contiguous(), expected[name].contiguous(), low


def long_axis(t, least=8):
    return random.choice([axis for axis in range(t.dim()) if t.shape[axis] >= least] or [t.dim() - 1])


def along(t, axis, values):
    return values.reshape([-1 if each == axis else 1 for each in range(t.dim())])


def size_of(t):
    return float(t.square().mean().sqrt()) or 1.0


def part(a, b):
    axis = long_axis(a)
    if random.random() < 0.5:
        return torch.cat([a, torch.zeros_like(a).narrow(axis, 0, min(3, a.shape[axis]))], axis), b
    length = max(a.shape[axis] // 4, 1)
    whole = a.shape[axis] // length
    return a.narrow(axis, random.randrange(whole) * length, length), b.narrow(axis, 0, whole * length)


def rearranged(a, b):
    """Tiles of sizes that no layout of the catalogue has."""
    rows, columns = random.choice([3, 5, 6]), random.choice([2, 3, 7])
    padded = F.pad(a, (0, -a.shape[-1] % columns, 0, -a.shape[-2] % rows))
    tiles = padded.reshape(-1, padded.shape[-2] // rows, rows, padded.shape[-1] // columns, columns)
    return tiles.permute(random.choice([(0, 1, 3, 2, 4), (0, 3, 1, 2, 4), (3, 0, 1, 4, 2)])).flatten(), b


def shifted(a, b):
    axis = long_axis(a)
    by = random.choice([-3, -1, 1, 2])
    moved = a.roll(by, axis)
    if random.random() < 0.5:
        moved.narrow(axis, 0 if by > 0 else -min(-by, a.shape[axis]), min(abs(by), a.shape[axis])).zero_()
    return moved, b


def permuted(a, b):
    axis = long_axis(a)
    return a.index_select(axis, torch.randperm(a.shape[axis])), b


def wrong_stride(a, b):
    length = a.shape[-1]
    kept = max(length - random.randint(1, max(length // 3, 1)), 1)
    return a.flatten()[: a.numel() // length * kept].reshape(*a.shape[:-1], kept), b[..., :kept]


def clamped(a, b):
    return a.clamp(max=float(a.flatten().quantile(random.uniform(0.85, 0.97)))), b


def constant(a, b):
    return a.masked_fill(torch.rand(a.shape) < random.uniform(0.1, 0.9), random.choice([0, -1, 7])), b


def repeated(a, b):
    axis = long_axis(a)
    indices = torch.arange(a.shape[axis])
    last = max(a.shape[axis] // 3, 1)
    return a.index_select(axis, indices.clamp(max=last) if random.random() < 0.5 else indices % last), b


def line(scales, shifts):
    def fault(a, b):
        if random.random() < 0.5:
            factor, shift = random.choice([2, 0.5, -1, 1.3, 0.125]), random.choice([-1, 0.3, 2]) * size_of(b)
        else:
            axis = long_axis(a)
            factor = along(a, axis, 0.5 + torch.rand(a.shape[axis]))
            shift = along(a, axis, torch.randn(a.shape[axis])) * size_of(b) / 2
        return a * (factor if scales else 1) + (shift if shifts else 0), b

    return fault


def rotated(a, b):
    half = a.shape[-1] // 2
    angles = torch.rand(*a.shape[:-1], half) * 6
    x, y, rest = a[..., :half], a[..., half : 2 * half], a[..., 2 * half :]
    return torch.cat([x * angles.cos() - y * angles.sin(), x * angles.sin() + y * angles.cos(), rest], -1), b


def steps(a, b):
    scaled = b * 30 / size_of(b)
    return (scaled.trunc() if random.random() < 0.5 else scaled.floor()).int(), scaled.round().int()


def same_members(a, b):
    top = b.topk(min(6, b.shape[-1])).indices
    return top.gather(-1, torch.rand(top.shape).argsort(-1)), top


def block(a, b):
    spoilt = a.clone()
    rows, columns = (slice(n // 4, n // 4 + max(n // 2, 1)) for n in a.shape[-2:])
    spoilt[..., rows, columns] = torch.randn(spoilt[..., rows, columns].shape) * size_of(b)
    return spoilt, b


FAULTS = {
    each.__name__: each for each in [part, rearranged, shifted, permuted, wrong_stride, clamped, constant, repeated]
}
FAULTS |= {"scale": line(True, False), "bias": line(False, True), "affine": line(True, True)}
FAULTS |= {each.__name__: each for each in [rotated, steps, same_members, block]}


def smooth(shape):
    coarse = torch.randn(1, math.prod(shape[:-2]), 3, 3)
    return F.interpolate(coarse, size=shape[-2:], mode="bicubic").reshape(shape)


TRAPS = {
    "smooth": smooth,
    "sparse": lambda shape: torch.randn(shape) * (torch.rand(shape) < random.choice([0.01, 0.05])),
    "constant": lambda shape: torch.full(shape, random.choice([0.0, 1.0, -2.5])),
    "integers": lambda shape: torch.randint(0, 5, shape).float(),
    "tiny": torch.randn,
    "noise": torch.randn,
}


def trap():
    """Half of them have a fault of a known kind, and the others have no cause to find."""
    name = random.choice(list(TRAPS))
    sizes = (1, 4) if name == "tiny" else (8, 40)
    shape = (*[random.randint(1, 3)] * random.randint(0, 1), random.randint(*sizes), random.randint(*sizes))
    b = TRAPS[name](shape)
    other = TRAPS[name](shape)
    low = torch.int32 if name == "integers" else random.choice([torch.float16, torch.bfloat16, torch.float32])
    if random.random() < 0.5:
        moves = ["part", "rearranged", "shifted", "permuted", "wrong_stride", "constant", "repeated"]
        fault = random.choice(moves if name == "integers" else [*moves, "scale", "bias", "affine", "rotated", "block"])
        return name, fault, *FAULTS[fault](b, b.to(low) if name == "integers" else b), low
    a = random.choice([other, torch.where(torch.rand(shape) < 0.05, other, b), b + 0.3 * torch.randn(shape)])
    return name, "none", a.round() if name == "integers" else a, b.to(low) if name == "integers" else b, low


def cases(group, rounds):
    for _ in range(rounds):
        if group == "traps":
            yield trap()
            continue
        for fault, plant in FAULTS.items():
            name, a, b, low = layer()
            yield name, fault, *plant(a, b), low


def main():
    group, seed, rounds = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    random.seed(seed)
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    actual, expected = {}, {}
    for number, (data, fault, a, b, low) in enumerate(cases(group, rounds)):
        name = f"{number} {data} {fault}"
        actual[name] = (a.to(low) if a.is_floating_point() else a).contiguous().clone()
        expected[name] = b.contiguous().clone()
    torch.save(actual, "actual.pt")
    torch.save(expected, "expected.pt")


main()
