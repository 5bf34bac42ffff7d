#include "core/ops/softmax_attention.h"

#include <numeric>

#include "core/ops/pointwise.h"
#include "core/ops/product.h"

namespace tilescope::ops {
namespace {

constexpr int64_t kTokensAtOnce = 512;
/// A bias this low stands for a mask.
constexpr double kMaskingBias = -1e4;

double longestRow(const Numbers<double>& rows, int64_t width) {
    double longest = 0;
    for (const double* row = rows.data(); row < rows.data() + rows.shape().count(); row += width)
        longest = std::fmax(longest, std::inner_product(row, row + width, row, 0.0));
    return std::sqrt(longest);
}

/// Some queries of one head. It takes the keys a block at a time, and keeps a running softmax.
class QueryBlock {
public:
    QueryBlock(const Attention& attention, const Attention::Sequence& sequence, int64_t head, Range queries)
        : attention_(attention),
          sequence_(sequence),
          head_(head),
          queries_{queries.begin - sequence.queries.begin, queries.end - sequence.queries.begin},
          q_(attention.q, {{sequence.batch, sequence.batch + 1}, {head, head + 1}, queries, {0, depth()}}),
          sums_(Shape{queries.size(), width()}),
          rows_(queries.size()),
          largestValues_(width()) {}

    void write(double* values, double* leeway, const Task& task) {
        const int64_t first = sequence_.prefix > 0 ? 0 : bandOf(queries_.begin).begin;
        const int64_t end = std::min(std::max(bandOf(queries_.end - 1).end, sequence_.prefix), sequence_.keys.size());
        for (int64_t key = std::max<int64_t>(first, 0); key < end; key += kTokensAtOnce) {
            task.check();
            add({key, std::min(key + kTokensAtOnce, end)});
        }
        for (int64_t row = 0; row < queries_.size(); ++row) {
            const Softmax& softmax = rows_[row];
            if (softmax.total == 0) continue;
            const double* const query = &q_[row * depth()];
            const double scoreError = accumulationOf(depth()) * std::abs(attention_.scale) * longestKey_ *
                                      std::sqrt(std::inner_product(query, query + depth(), query, 0.0));
            // The roundings of many small probabilities mostly cancel.
            const double share =
                (attention_.rounding + scoreError) * std::min(1.0, 3 * std::sqrt(softmax.squares) / softmax.total);
            for (int64_t channel = 0, cell = row * width(); channel < width(); ++channel, ++cell) {
                values[cell] = sums_[cell] / softmax.total;
                leeway[cell] = share * largestValues_[channel];
            }
        }
    }

private:
    struct Softmax {
        double largest = -HUGE_VAL;
        double total = 0;
        double squares = 0;
    };

    int64_t depth() const { return attention_.q.shape()[3]; }
    int64_t width() const { return attention_.v.shape()[3]; }

    Range bandOf(int64_t query) const {
        const Attention::Band& band = attention_.band;
        const int64_t diagonal = query + (band.endsAtCorner ? sequence_.keys.size() - sequence_.queries.size() : 0);
        return {diagonal - band.before, diagonal + band.after + 1};
    }

    Numbers<double> tokensOf(const Tensor& cache, Range keys) const {
        const Shape& shape = cache.shape();
        const int64_t head = attention_.tilesHeads ? head_ % shape[1] : head_ / (attention_.q.shape()[1] / shape[1]);
        const auto read = [&](int64_t batch, Range tokens) {
            return Numbers<double>(cache, {{batch, batch + 1}, {head, head + 1}, tokens, {0, shape[3]}});
        };
        if (sequence_.blocks.empty())
            return read(sequence_.batch, {sequence_.keys.begin + keys.begin, sequence_.keys.begin + keys.end});
        Numbers<double> all(Shape{keys.size(), shape[3]});
        for (int64_t key = keys.begin; key < keys.end;) {
            const Range tokens{key % shape[2], std::min(shape[2], key % shape[2] + keys.end - key)};
            std::ranges::copy(read(sequence_.blocks[key / shape[2]], tokens).values(),
                              &all[(key - keys.begin) * shape[3]]);
            key += tokens.size();
        }
        return all;
    }

    void mask(const Numbers<double>& scores, Range keys) const {
        const Box box{{sequence_.batch, sequence_.batch + 1}, {head_, head_ + 1}, queries_, keys};
        for (double& score : scores.values()) score *= attention_.scale;
        if (attention_.bias.bytes) {
            const Numbers<double> bias = broadcastArray<double>(attention_.bias, box);
            for (int64_t i = 0; i < scores.shape().count(); ++i)
                scores[i] = bias[i] <= kMaskingBias ? -HUGE_VAL : scores[i] + bias[i] * attention_.biasFactor;
        }
        if (attention_.mask.bytes) {
            const Numbers<double> flags = broadcastArray<double>(attention_.mask, box);
            for (int64_t i = 0; i < scores.shape().count(); ++i)
                scores[i] = (flags[i] != 0) == attention_.maskKeeps ? scores[i] : -HUGE_VAL;
        }
        for (int64_t row = 0; row < queries_.size(); ++row) {
            const Range band = bandOf(queries_.begin + row);
            if (band.covers(keys)) continue;
            for (int64_t key = std::max(keys.begin, sequence_.prefix); key < keys.end; ++key) {
                if (!band.contains(key)) scores[row * keys.size() + key - keys.begin] = -HUGE_VAL;
            }
        }
    }

    /// Turns a row's scores into weights, and brings what it has summed so far to their scale.
    void weigh(int64_t row, std::span<double> scores) {
        Softmax& softmax = rows_[row];
        double largest = softmax.largest;
        for (const double score : scores) largest = outweighs(score, largest) ? score : largest;
        if (largest == -HUGE_VAL) return void(std::ranges::fill(scores, 0));
        const double factor = std::exp(softmax.largest - largest);
        softmax = {largest, softmax.total * factor, softmax.squares * factor * factor};
        for (double& sum : sums_.values().subspan(row * width(), width())) sum *= factor;
        for (double& score : scores) {
            score = std::exp(score - largest);
            softmax.total += score;
            softmax.squares += score * score;
        }
    }

    void add(Range keys) {
        const Numbers<double> k = tokensOf(attention_.k, keys);
        const Numbers<double> v = tokensOf(attention_.v, keys);
        longestKey_ = std::max(longestKey_, longestRow(k, depth()));
        for (double* value = v.data(); value < v.data() + v.shape().count();) {
            for (double& largest : largestValues_) {
                // Whether a masked NaN spoils the sum depends on how the kernel cuts its blocks.
                largest = std::max(largest, std::isfinite(*value) ? std::abs(*value) : kAnyValue);
                *value = std::isfinite(*value) ? *value : 0;
                ++value;
            }
        }
        const Numbers<double> scores({queries_.size(), keys.size()},
                                     Buffer(queries_.size() * keys.size() * int64_t{sizeof(double)}));
        multiplyByRows(q_.data(), k.data(), scores.data(), {queries_.size(), depth(), keys.size()});
        mask(scores, keys);
        for (int64_t row = 0; row < queries_.size(); ++row)
            weigh(row, scores.values().subspan(row * keys.size(), keys.size()));
        addProduct(scores.data(), v.data(), sums_.data(), {queries_.size(), keys.size(), width()});
    }

    const Attention& attention_;
    const Attention::Sequence& sequence_;
    int64_t head_;
    Range queries_;  ///< Within the sequence.
    Numbers<double> q_;
    Numbers<double> sums_;
    std::vector<Softmax> rows_;
    std::vector<double> largestValues_;
    double longestKey_ = 0;
};

}  // namespace

Reference Attention::output() const {
    const auto compute = [self = std::make_shared<const Attention>(*this)](const Box& box, const Task& task) {
        Estimates cells(shapeOf(box));
        std::ranges::fill(cells.leeway.values(), kAnyValue);
        for (const Sequence& sequence : self->sequences) {
            if (!box[0].contains(sequence.batch)) continue;
            const Range queries = box[2].within(sequence.queries);
            for (int64_t head = box[1].begin; head < box[1].end; ++head) {
                for (int64_t first = queries.begin; first < queries.end; first += kTokensAtOnce) {
                    const int64_t cell = shapeOf(box).offsetOf(
                        {sequence.batch - box[0].begin, head - box[1].begin, first - box[2].begin, 0});
                    QueryBlock(*self, sequence, head, queries.within({first, first + kTokensAtOnce}))
                        .write(&cells.values[cell], &cells.leeway[cell], task);
                }
            }
        }
        return cells.release();
    };
    int64_t keys = 0;
    for (const Sequence& sequence : sequences) keys = std::max(keys, sequence.keys.size());
    // Each head of a piece reads all the keys, so a piece should have few heads and many queries.
    const auto effortOf = [keys](const Box& box) {
        const int64_t heads = box[0].size() * box[1].size();
        return Effort{heads * box[2].size() * std::max(2 * box[3].size(), std::min(keys, 2 * kTokensAtOnce)),
                      heads * 2 * keys};
    };
    return {.shape = {q.shape()[0], q.shape()[1], q.shape()[2], v.shape()[3]},
            .compute = compute,
            .effortOf = effortOf,
            .wholeAxes = {3},
            .depth = 2 * keys,
            .hasLeeway = true};
}

}  // namespace tilescope::ops
