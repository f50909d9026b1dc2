#!/usr/bin/env bash
# install.sh install|uninstall ROOT, from the top of the source tree. The program finds the bundled
# problems from its own place, so the layout beneath ROOT is fixed and ROOT itself is free.
set -euo pipefail
umask 022

root=$2
if [[ $root == \~ || $root == \~/* ]]; then # not every shell expands PREFIX=~/.local
    root=$HOME${root:1}
fi
data=$root/share/tilejudge
docs=$root/share/doc/tilejudge
completion=$root/share/bash-completion/completions/tilejudge
programs=(tilejudge tilejudge-run tilejudge-service)

install_manuals() {
    if command -v lowdown >/dev/null; then
        packaging/manuals.sh write "$root/share/man"
    else
        echo "lowdown is missing, so the manual pages are left out" >&2
    fi
}

# copy_tree FROM TO, less tests that `tilejudge build` left, and lint settings.
copy_tree() {
    mkdir -p "$2"
    tar -C "$1" --exclude=data --exclude=__pycache__ --exclude=.clang-tidy \
        --mode=u=rwX,go=rX -cf - . | tar -C "$2" --no-same-owner -xf -
}

# Problems that someone put beside the bundled ones are theirs, and stay.
remove_problems() {
    local problem
    for problem in problems/*; do
        rm -rf "${data:?}/$problem"
    done
    rm -f "$data/sources.tar.gz" # installed by 0.1.0 and 0.2.0
}

case $1 in
install)
    install -D -t "$root/bin" "${programs[@]/#/build/}"
    # An older release's files must not linger.
    remove_problems
    rm -rf "$docs/docs" "$docs/lab"
    copy_tree problems "$data/problems"
    copy_tree docs "$docs/docs"
    copy_tree lab/starter "$docs/lab/starter"
    install -m 644 -t "$docs" README.md README.zh.md CHANGELOG.md LICENSE
    install -D -m 644 packaging/completion.bash "$completion"
    install_manuals
    ;;
uninstall)
    for program in "${programs[@]}"; do
        rm -f "$root/bin/$program"
    done
    for page in $(packaging/manuals.sh list); do
        rm -f "$root/share/man/$page"
    done
    remove_problems
    rm -rf "$docs" "$completion"
    [[ ! -d $data/problems ]] || rmdir --ignore-fail-on-non-empty "$data/problems" "$data"
    ;;
esac
