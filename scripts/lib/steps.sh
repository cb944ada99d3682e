# shellcheck shell=sh
# Runs steps one after another, and ends with one count of them all.

aside=
passed=0
failed=0
skipped=0

# step NAME COMMAND...: counts as the command's own last line says, or else as one test.
step() {
    echo "== $1"
    name=$1
    shift
    log=$(mktemp)
    began=$(date +%s)
    { "$@" 2>&1 || touch "$log.failed"; } | tee "$log" | grep -vE '^[0-9]+ passed, ' || true
    counts=$(tail -n 1 "$log" | grep -E '^[0-9]+ passed, [0-9]+ failed' | tr -cs 0-9 ' ')
    if [ -e "$log.failed" ]; then counts=${counts:-0 1}; else counts=${counts:-1 0}; fi
    # shellcheck disable=SC2086 # one word a number
    set -- $counts 0
    [ ! -e "$log.failed" ] || [ "$2" -gt 0 ] || set -- "$1" 1 "$3"
    rm -f "$log" "$log.failed"
    echo "== $name: $1 ok, $2 bad, in $(($(date +%s) - began)) s"
    passed=$((passed + $1))
    failed=$((failed + $2))
    skipped=$((skipped + $3))
}

# begin_aside NAME COMMAND...: starts it at the lowest priority. `await NAME` gives its output and
# its status.
begin_aside() {
    aside=${aside:-$(mktemp -d)}
    output=$aside/$1
    shift
    { nice -n 19 "$@" >"$output" 2>&1 && echo 0 || echo 1; } >"$output.status" &
}

await() {
    until [ -s "$aside/$1.status" ]; do sleep 1; done
    cat "$aside/$1"
    [ "$(cat "$aside/$1.status")" = 0 ]
}

# quietly FUNCTION...: runs it with `set -e` in force, and shows its output only if it fails.
quietly() {
    output=$(mktemp)
    (
        set -e
        "$@"
    ) >"$output" 2>&1 &
    status=0
    wait $! || { status=1 && cat "$output"; }
    rm -f "$output"
    return "$status"
}

finish() {
    [ -z "$aside" ] || rm -rf "$aside"
    if [ "$skipped" -gt 0 ]; then
        echo "$passed passed, $failed failed, $skipped skipped"
    else
        echo "$passed passed, $failed failed"
    fi
    [ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
}

# meson_tests DIR [OPTION...]: runs a build's tests, and ends with their count.
meson_tests() {
    tested=$1
    shift
    rm -f "$tested/meson-logs/testlog.json"
    meson test -C "$tested" --quiet --print-errorlogs "$@" | grep -v '^ninja: \|^$' || true
    python3 - "$tested/meson-logs/testlog.json" <<'END'
import json, sys
results = [json.loads(line)["result"] for line in open(sys.argv[1])]
ok, skipped = results.count("OK"), results.count("SKIP")
print(f"{ok} passed, {len(results) - ok - skipped} failed, {skipped} skipped")
END
}
