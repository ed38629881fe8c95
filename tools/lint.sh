#!/usr/bin/env bash
# Checks all code, tests too. The argument is a configured build folder.
set -euo pipefail
readonly build=$1
cd "$(dirname "$0")/.."

tracked() {
    git ls-files -z --cached --others --exclude-standard "$@"
}

# forbid PATTERN PATH...
forbid() {
    if git grep --untracked -nE "$1" -- "${@:2}"; then
        echo "lint: those includes cross the boundaries in docs/architecture.md" >&2
        return 1
    fi
}

tracked '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror
tracked '*.sh' run .ci/run | xargs -0 shellcheck

# The build keeps the project's own parts apart, but system headers can be reached from anywhere.
forbid '#include *<(SDL2/)?SDL' common proto server client/core client/finder lab
forbid '#include *<enet/' common proto server client lab ':!proto/link'
forbid '#include *"\.\.' '*.c' '*.h'

tracked '*.c' | xargs -0 -n 8 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy -p "$build" --quiet 2> >(grep -v 'warnings\? generated' >&2)
