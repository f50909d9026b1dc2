# Bash completion for tilejudge. Commands, options and problems come from the program itself, so
# they cannot fall out of date.
# shellcheck shell=bash

# Offers those of the lines on standard input that start with the word being typed.
_tilejudge_offer() {
    local choice
    while IFS= read -r choice; do
        if [[ $choice == "$word"* ]]; then
            COMPREPLY+=("$choice")
        fi
    done
}

_tilejudge_problems() {
    _tilejudge_offer < <("$program" problems 2>/dev/null | awk 'NR > 1 { print $1 }')
    _tilejudge_offer < <(compgen -d -- "$word")
}

_tilejudge_values() {
    case $1 in
    --algorithm) echo auto astar table idastar ;;
    --also) echo junit gradescope ;;
    --as) echo testlib icpc cms hustoj lemon ;;
    --encoding) echo gb18030 big5 cp932 cp949 cp866 cp1251 cp1252 utf-8 ;;
    --goal) echo ordered blank-first snail ;;
    --locale) echo en zh ;;
    --print) echo path count ;;
    --to) echo checker validator icpc icpc-legacy hydro luogu fps gradescope ;;
    lab) echo compare trace audit ;;
    esac
}

_tilejudge() {
    local program=$1 word=$2 previous=$3 command=("${COMP_WORDS[1]}") values
    COMPREPLY=()
    if [[ ${command[0]} == lab ]] && ((COMP_CWORD > 2)); then
        command+=("${COMP_WORDS[2]}")
    fi
    if [[ $previous == = ]]; then # bash splits --to=icpc into three words
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    values=$(_tilejudge_values "$previous")

    if ((COMP_CWORD == 1)); then
        _tilejudge_offer < <("$program" --help 2>/dev/null | awk '/^  [a-z]+  / { print $1 }')
    elif [[ $word == -* ]]; then
        _tilejudge_offer < <("$program" "${command[@]}" --help 2>/dev/null |
            grep -oE '^ {2,6}-[^ ]*( -[^ ]*)*' | grep -oE -e '--[a-z-]+')
    elif [[ -n $values ]]; then
        _tilejudge_offer <<<"${values// /$'\n'}"
    elif [[ $previous =~ ^(-p|--problem|--from)$ ]] ||
        [[ $COMP_CWORD == 2 && $previous =~ ^(grade|build|verify|stress|export)$ ]]; then
        _tilejudge_problems
    fi
}

complete -o default -o filenames -F _tilejudge tilejudge
