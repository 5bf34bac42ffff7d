#!/usr/bin/env bash
# Brings zh_CN.ts up to date with the sources, for Qt Linguist to fill in.
# With --check it changes nothing, and fails on a text that has no translation or is not marked for one.
set -euo pipefail
cd "$(dirname "$0")/../.."
catalogue=resources/translations/zh_CN.ts
lupdate=${LUPDATE:-/usr/lib/qt6/bin/lupdate}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# The core has no Qt, and lupdate knows no other marks than Qt's. So xgettext reads those of core/base/language.h.
gather() {
    xgettext --c++ --from-code=UTF-8 --no-wrap --no-location --output=- "$@"
}
# The command line prints in English.
mapfile -t sources < <(find core ui -name '*.cpp' -o -name '*.h' | grep -v ^core/printout/ | LC_ALL=C sort)
gather --keyword --keyword={Error,Garbled,LinkLost,NoTensors,OnlyText,phrase,translated,translatable,counted:2} "${sources[@]}" \
    | msggrep --no-wrap --msgid -E -e '[a-zA-Z]{2}|^\{0\}; |^[.,] ?$|^\{\}: \{\}\.$' | grep -v '^#,' >"$work/core.pot"
jq -r '.title, .steps[].text | "QT_TRANSLATE_NOOP(\"Lessons\", \(@json));"' resources/lessons/*.json >"$work/lessons.cpp"

cp "$catalogue" "$work/updated.ts"
"$lupdate" -silent -no-obsolete -locations none -disable-heuristic sametext -disable-heuristic similartext -disable-heuristic number \
    -I . ui "$work/core.pot" "$work/lessons.cpp" -ts "$work/updated.ts"
if [[ ${1:-} != --check ]]; then
    cp "$work/updated.ts" "$catalogue"
    exit
fi

status=0
if grep -B1 'type="unfinished"' "$work/updated.ts"; then
    echo "These are not translated. Run $0, and fill them in with Qt Linguist." >&2
    status=1
elif [[ $(grep -c '<message' "$catalogue") != $(grep -c '<message' "$work/updated.ts") ]]; then
    echo "$catalogue has texts that the sources no longer have. Run $0." >&2
    status=1
fi

# Three words in a row make a sentence, but for these: names, words to recognise, and remarks to the programmer.
not_prose='atomic add|n/a null none|are little-endian|does not declare'
# The spellings of calls list names, and parameters from the input on.
not_prose+='|"(input|self|condition|query|x|x1|expanded_permuted_rows) |"(add radd|mul rmul|matmul bmm|to float|reshape flatten) '
# Generated code is in English.
not_prose+='|np\.ndindex|each element to its cell|one line of memory'
mapfile -t sources < <(printf '%s\n' "${sources[@]}" | grep '^core/' | grep -v layout/code.cpp)
# xgettext warns of every literal that is no text.
gather --extract-all --exclude-file="$work/core.pot" "${sources[@]}" >"$work/unmarked.pot" 2>/dev/null
if grep -aE '^msgid .*\b[A-Za-z]+ [a-z]+ [a-z]+\b' "$work/unmarked.pot" | grep -vE "$not_prose"; then
    echo "These are not marked for translation; see core/base/language.h." >&2
    status=1
fi
exit $status
