#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail

cd "$(dirname "$0")"
[[ -d tilejudge ]] || cd /autograder/source
# The seed and the cached answers lie in this directory.
chmod go= .
# An upload may lose the modes in the archive.
chmod +x tilejudge/{tilejudge*,ld-linux*}

# C, C++, Python and the languages that the problem names. For another, add a line to the file
# `packages` with its Debian package and its command, such as: default-jdk-headless javac
missing=()
while read -r package command; do
    [[ -z $package ]] || command -v "$command" >/dev/null || missing+=("$package")
done < <(printf '%s\n' 'gcc gcc' 'g++ g++' 'python3 python3' "$(<packages)" | sort -u)
if ((${#missing[@]})); then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

# Building the tests now leaves them in the cache, so that no submission waits for them.
mapfile -t options < <(grep -aE '^--(seed|encoding)=' options)
XDG_CACHE_HOME=$PWD/cache tilejudge/tilejudge build ./problem --out tests "${options[@]}"
rm -r tests

# Each submission gets a new container from this image. Grading a program twice now leaves the
# precompiled header, and javac's class archive, in the image for all of them.
mkdir warm
printf '#include <bits/stdc++.h>\nint main() {}\n' >warm/header.cpp
if command -v javac >/dev/null; then
    echo 'class Main { public static void main(String[] arguments) {} }' >warm/Main.java
fi
for program in warm/* warm/*; do
    XDG_CACHE_HOME=$PWD/cache tilejudge/tilejudge grade ./problem "$program" --stop-early \
        "${options[@]}" >/dev/null || (($? == 1)) ||
        echo "$program could not be graded here, so its language will compile more slowly."
done
rm -r warm
