# The built-in languages. docs/reference/languages.md explains every key, and how to add to these or change
# them in $XDG_CONFIG_HOME/tilejudge/languages.yaml.
format: 1

languages:
  c:
    title: C17
    extensions: [.c]
    companions: [.h, .inc]
    main: '\bmain\s*\('
    uses: '^ *# *include *"'
    defines: '^[A-Za-z_][^(;=]*\b(\w+) *\([^;]*(\{|$)|^(class|struct) +(\w+)[^;]*(\{|$)'
    find: [gcc]
    reads: ["{home}/bin", "{home}/include", "{home}/libexec"]
    install: apt-get install gcc libc6-dev
    # Linked statically, a run starts sooner and opens no library. Without -fpermissive, gcc 14
    # refuses old C that earlier releases only warn of.
    compile: ["{tool}", -O2, -static, -w, -fpermissive, -fmax-errors=10, -DONLINE_JUDGE,
              "{options}", -o, "{program}", -x, c, "{units}", -x, none, "{libraries}", -lm]
    linker: gold
    options: [-std=gnu17]
    run: ["{program}"]
    trial: "#include <stdio.h>\nint main(void) { return fflush(stdout); }"
    one_unit: true
    unused_main: students_main
    include_options: [-iquote, "{folder}", -idirafter, "{folder}"]
    binaries: [.o, .a]
    compile_library: ["{tool}", -O2, -w, -fpermissive, -DONLINE_JUDGE, "{options}", -I., -c,
                      -x, c, "{sources}"]
    missing_name: 'undefined reference to .(\w+)|error: .(\w+). undeclared|(unknown type name|no member named|implicit declaration of function) .(\w+)|(undefined|incomplete) type|storage size of|in something not a structure|No such file'
    wrong_call: '(arguments to function|conflicting types for|incompatible type for argument [0-9]+ of) .(\w+)|void value not ignored|invalid use of void'
    syntax_error: "error: (expected ('[;,}]'|declaration or statement)|stray|missing terminating|#error|unterminated)"
    lenient:
      - id: lenient.headers
        note: the usual headers forced in
        options: [-include, stdio.h, -include, stdlib.h, -include, string.h, -include, math.h,
                  -include, limits.h, -include, stdbool.h, -include, stdint.h]
      - {note: -std=gnu89, options: [-std=gnu89]}
      - {note: -std=gnu2x, options: [-std=gnu2x]}
    advice:
      - match: "is defined in header .* '(#include <[^>]+>)'"
        id: fix.add-include
        fix: Add $1 at the top.
      - match: '(conio|windows|io|stdafx|pch)\.h: No such file'
        id: fix.windows-header
        fix: "$1.h exists only on Windows. Remove that #include and whatever needs it."
      - match: '(iostream|bits/stdc\+\+\.h|cstdio): No such file'
        id: fix.is-cpp
        fix: This is C++, so the file's name should end in .cpp.
      - match: 'undefined reference to .(scanf_s|gets_s|strcpy_s|itoa|getch|strrev)\b'
        id: fix.windows-function
        fix: $1 exists only on Windows. Use a standard function.
      - match: 'undefined reference to .main\b'
        id: fix.needs-main-c
        fix: The program needs a function int main(void).
      - match: 'relocation truncated to fit|size of (array|variable) .* (is too large|exceeds)'
        id: fix.large-globals
        fix: The global arrays come to more than 2 GiB. Make them smaller.

  cpp17:
    title: C++17
    extensions: [.cpp, .cc, .cxx, .c++]
    companions: [.h, .hpp, .hh, .hxx, .inc, .tpp]
    main: '\bmain\s*\('
    uses: '^ *# *include *"'
    defines: '^[A-Za-z_][^(;=]*\b(\w+) *\([^;]*(\{|$)|^(class|struct) +(\w+)[^;]*(\{|$)'
    find: [g++]
    reads: ["{home}/bin", "{home}/include", "{home}/libexec"]
    install: apt-get install g++
    options: [-std=gnu++17]
    compile: ["{tool}", -O2, -static, -w, -fmax-errors=10, -DONLINE_JUDGE, "{options}",
              -o, "{program}", -x, c++, "{units}", -x, none, "{libraries}", -lm]
    linker: gold
    precompiled_header: bits/stdc++.h
    precompile: ["{tool}", -O2, -w, -DONLINE_JUDGE, "{options}", -x, c++-header, "{main}"]
    run: ["{program}"]
    out_of_memory: "instance of 'std::bad_alloc'"
    trial: "#include <string>\nint main() { return std::string().size(); }"
    one_unit: true
    unused_main: students_main
    include_options: [-iquote, "{folder}", -idirafter, "{folder}"]
    binaries: [.o, .a]
    compile_library: ["{tool}", -O2, -w, -DONLINE_JUDGE, "{options}", -I., -c, -x, c++, "{sources}"]
    missing_name: '.(\w+). (was not declared|has not been declared|does not name a|is not a member)|(no member named|undefined reference to) .(\w+::)*(\w+)|incomplete type|expected type-specifier|No such file'
    wrong_call: '(no matching function for call to|arguments to function|ambiguating new declaration of) .[^(]*\b(\w+)\(|is private within|error: (cannot (convert|bind)|could not convert|invalid (conversion|initialization)|void value not|no match for)'
    syntax_error: "error: (expected '[;,}]'|stray|missing terminating|#error|unterminated)"
    lenient:
      - {id: lenient.headers, note: the usual headers forced in, options: [-include, bits/stdc++.h]}
      - {note: -std=gnu++11, options: [-std=gnu++11]}
      - {note: -std=gnu++98, options: [-std=gnu++98]}
      - id: lenient.cpp98-headers
        note: -std=gnu++98 and the usual headers forced in
        options: [-std=gnu++98, -include, bits/stdc++.h]
      # For a program that also has a name of its own, such as count, which those would bring in.
      - id: lenient.cpp98-c-headers
        note: -std=gnu++98 and the C headers forced in
        options: [-std=gnu++98, -include, cstdio, -include, cstdlib, -include, cstring,
                  -include, climits]
      - id: lenient.cpp11-headers
        note: -std=gnu++11 and the usual headers forced in
        options: [-std=gnu++11, -include, bits/stdc++.h]
      - {note: -std=gnu++20, options: [-std=gnu++20]}
      - id: lenient.cpp20-headers
        note: -std=gnu++20 and the usual headers forced in
        options: [-std=gnu++20, -include, bits/stdc++.h]
    advice:
      - match: "is defined in header .* '(#include <[^>]+>)'"
        id: fix.add-include
        fix: Add $1 at the top.
      - match: "'gets' was not declared"
        id: fix.gets
        fix: C++14 removed gets. Use fgets or std::getline.
      - match: "reference to '(\\w+)' is ambiguous"
        id: fix.std-clash
        fix: Your name $1 clashes with std::$1. Rename it.
      - match: "'([a-z0-9 ]+)[^']*' redeclared as different kind of (entity|symbol)"
        id: fix.libc-clash
        fix: The C library already has the name in '$1'. Rename yours.
      - match: "'(sort|swap|reverse|next_permutation|find|fill|min|max)' was not declared"
        id: fix.algorithm
        fix: "$1 needs #include <algorithm> and std::."
      - match: "'(printf|scanf|puts|getchar|putchar|EOF)' was not declared"
        id: fix.cstdio
        fix: "Add #include <cstdio> at the top."
      - match: "'(abs|exit|malloc|atoi)' was not declared"
        id: fix.cstdlib
        fix: "Add #include <cstdlib> at the top."
      - match: "'(scanf_s|gets_s|strcpy_s|itoa|getch|strrev)' was not declared"
        id: fix.windows-function
        fix: $1 exists only on Windows. Use a standard function.
      - match: "'__int64' (does not name|was not declared)"
        id: fix.int64
        fix: __int64 exists only on Windows. Write long long.
      - match: '(conio|windows|io|stdafx|pch)\.h: No such file'
        id: fix.windows-header
        fix: "$1.h exists only on Windows. Remove that #include and whatever needs it."
      - match: '(iostream|fstream|iomanip)\.h: No such file'
        id: fix.old-header
        fix: Write <$1> without .h, and add using namespace std.
      - match: "'::main' must return 'int'"
        id: fix.int-main
        fix: Write int main().
      - match: "only available (with '-std=c\\+\\+|from C\\+\\+)([0-9]+)"
        id: fix.newer-standard
        fix: This needs C++$2, which is the language cpp$2.
      - match: 'undefined reference to .main\b'
        id: fix.needs-main-cpp
        fix: The program needs a function int main().
      - match: 'relocation truncated to fit|size of (array|variable) .* (is too large|exceeds)'
        id: fix.large-globals
        fix: The global arrays come to more than 2 GiB. Make them smaller.
  cpp98: {like: cpp17, title: C++98, options: [-std=gnu++98]}
  cpp11: {like: cpp17, title: C++11, options: [-std=gnu++11]}
  cpp14: {like: cpp17, title: C++14, options: [-std=gnu++14]}
  cpp20: {like: cpp17, title: C++20, options: [-std=gnu++20]}

  python:
    title: Python 3
    extensions: [.py]
    syntax: python
    main: '^(if|for|while|try|with)\b|^[A-Za-z_.0-9]+\(|\binput\(|\bstdin\b'
    runs: '^if +__name__|^while\b|^[A-Za-z_.0-9]+\(|^[^ ].*(\binput\(|\bstdin\.read|\bin +(sys\.)?stdin\b)'
    set_up: '^(def|sys\.(setrecursionlimit|path\.\w+)|(random|threading|logging|warnings)\.[a-z]\w*)\b'
    defines: '^(def|class) +(\w+)|^(\w+) *='
    uses: '^ *(import|from) '
    own_encoding: '^#.*coding[:=] *(gb|GB|cp|big5|latin|iso|euc|shift)'
    find: [python3]
    locate: [-I, -S, -c, "import sys; print(sys.executable)"]
    shim: '/\.?pyenv/shims/'
    watch: [$PYENV_VERSION, $PYENV_ROOT/version, $HOME/.pyenv/version, $VIRTUAL_ENV/pyvenv.cfg]
    packages: [-I, -c, "import site; print(':'.join(site.getsitepackages()))"]
    # The first is for a venv that has a copy of python. The rest is Debian's matplotlib and pygame.
    reads: ["{home}/pyvenv.cfg", /etc/matplotlibrc, /usr/share/matplotlib, /usr/share/fonts]
    install: apt-get install python3
    environment: [PYTHONUTF8=1, PYTHONHASHSEED=0, PYTHONDONTWRITEBYTECODE=1]
    # Isolated, so that no file of the submission stands in for a module of the compiler.
    compile: ["{tool}", -I, -S, -m, py_compile, "{main}"]
    starter: python
    run: ["{tool}", -S, "{folder}/.starter/start.py", "{packages}", "{folder}/{main}"]
    time_factor: 3
    extra_memory: 16MiB
    out_of_memory: ^MemoryError
    missing_module: "^ModuleNotFoundError: No module named '([^']+)'"
    trial: import sys
    prelude_after: '^from __future__ [^(]*$|^#.*coding[:=] *(gb|GB|cp|big5|latin|iso|euc|shift).*'
    missing_name: "(module '[^']*'|type object '\\w+'|'([A-MO-Z]|N[^o]|No[^n])\\w*' object) has no attribute '(\\w+)'|(cannot import name|NameError: name|KeyError:|No module named) '(\\w+)'"
    wrong_call: 'TypeError: (\w+\.)*(\w+)\(\) [tmg]'
    advice:
      - match: "Missing parentheses in call to 'print'"
        id: fix.python2
        fix: This is Python 2. In Python 3, write print(...) and input().
      - match: TabError
        id: fix.tabs
        fix: Indent with spaces alone.
  pypy:
    like: python
    title: PyPy 3
    find: [pypy3]
    install: apt-get install pypy3
    # PyPy would size its nursery by the processor's cache, and so differ between machines.
    environment: [PYTHONUTF8=1, PYTHONHASHSEED=0, PYTHONDONTWRITEBYTECODE=1, PYPY_GC_NURSERY=4MB]
    time_factor: 2
    extra_memory: 96MiB

  java:
    title: Java
    extensions: [.java]
    main: '\bvoid\s+main\s*\('
    uses: .
    named_by_class: true
    find: [javac, $JAVA_HOME/bin/javac]
    version: [-version]
    reads: ["{home}/bin", "{home}/conf", "{home}/release", /etc/java-*-openjdk,
            /sys/devices/system/cpu]
    install: apt-get install default-jdk-headless
    environment: [LC_ALL=C.UTF-8]
    compile: ["{tool}", -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData,
              -J-Xmx512m, -encoding, UTF-8, -proc:none, "{options}", -cp, "{class_path}",
              -d, "{program}", "{sources}"]
    precompile: ["{tool}", -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData,
                 -J-Xmx512m, "-J-XX:ArchiveClassesAtExit={main}.jsa", -encoding, UTF-8, -proc:none,
                 -cp, "{program}", -d, "{program}", "{main}"]
    archive_source: |
      import java.util.*;
      class Typical<T> implements Comparable<Typical<T>> {
          enum Move { UP, DOWN }
          public int compareTo(Typical<T> other) { return other == null ? -1 : 0; }
          public static void main(String[] arguments) throws Exception {
              Map<String, List<Integer>> seen = new HashMap<>();
              Queue<int[]> open = new PriorityQueue<>((a, b) -> a[0] - b[0]);
              for (Move move : Move.values())
                  switch (move) { case UP: seen.computeIfAbsent("u" + move, k -> null); }
              try (Scanner in = new Scanner(System.in)) {
                  while (in.hasNext()) open.add(new int[] {in.nextInt()});
              }
              seen.keySet().forEach(System.out::println);
          }
      }
    run: ["{home}/bin/java", -XX:+UseSerialGC, -XX:ActiveProcessorCount=1, -XX:-UsePerfData,
          -XX:-UseContainerSupport, -XX:+ExitOnOutOfMemoryError, -XX:+DisplayVMOutputToStderr,
          -Xlog:disable, "-Xms{heap_mib}m", "-Xmx{heap_mib}m", -XX:NewRatio=7, "-Xss{stack_kib}k",
          -DONLINE_JUDGE=true, -Djava.io.tmpdir=., -cp, "{class_path}", "{class}"]
    time_factor: 2
    extra_memory: 64MiB
    out_of_memory: java\.lang\.OutOfMemoryError
    trial: "class Main { public static void main(String[] arguments) {} }"
    imports_first: true
    prelude_after: '^ *package +[A-Za-z_][A-Za-z_0-9.]* *;'
    binaries: [.jar, .class]
    compile_library: ["{tool}", -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData,
                      -J-Xmx512m, -encoding, UTF-8, -proc:none, -cp, "{class_path}",
                      -d, "{program}", "{sources}"]
    missing_name: 'symbol: +(class|method|variable) (\w+)|(NoSuchMethod|NoSuchField|ClassNotFound)Exception: ([A-Za-z_0-9$]+\.)*(\w+)|error: package \S+ does not exist'
    wrong_call: '(method|constructor) (\w+) in \w+ \S+ cannot be applied|no suitable \w+ found for (\w+)|(\w+)\(.*\) (has private access|is not public|cannot be referenced)|error: incompatible types|NoSuchMethodException|IllegalAccessException|argument type mismatch'
    advice:
      - match: 'symbol: +(class|variable) (Scanner|Arrays|Collections|(Array|Linked)?List|(Hash|Tree)?(Map|Set)|(Priority)?Queue|(Array)?Deque)$'
        id: fix.java-util
        fix: Add import java.util.*; at the top.
      - match: 'symbol: +class (BufferedReader|InputStreamReader|PrintWriter|IOException)$'
        id: fix.java-io
        fix: Add import java.io.*; at the top.
      - match: 'package ([a-z0-9_.]+) does not exist'
        id: fix.java-package
        fix: $1 is neither in the standard library nor among the assignment's libraries.
      - match: '(unnamed|implicitly declared) classes are a preview|class, interface, enum, or record expected'
        id: fix.java-no-class
        fix: Put every method inside a class, and check the braces. A main without a class needs Java 25.

  javascript:
    title: JavaScript
    extensions: [.js, .mjs, .cjs]
    runs: '^[A-Za-z_.0-9]*\(|^if .*\brequire\.main\b'
    defines: '^(export +)?(async +)?(function|class|const|let|var) +(\w+)|^(module\.)?exports\.(\w+)'
    uses: '\b(require *\(|import\b|from\b)'
    find: [node, nodejs]
    locate: [-p, process.execPath]
    reads: ["{home}/share/nodejs"]
    install: apt-get install nodejs
    environment: [OPENSSL_CONF=/dev/null, UV_USE_IO_URING=0]
    compile: ["{tool}", --check, "{main}"]
    run: ["{tool}", --v8-pool-size=1, --single-threaded-gc, --max-semi-space-size=4,
          "--max-old-space-size={heap_mib}", "--stack-size={stack_kib}", "{folder}/{main}"]
    time_factor: 2
    extra_memory: 96MiB
    out_of_memory: 'JavaScript heap out of memory|Array buffer allocation failed|Fatal (JavaScript|javascript|process) (OOM|out of memory)'
    missing_module: "^Error.*: Cannot find [a-z]+ '([^']+)'"
    prelude_after: '^#!.*'
    missing_name: '(\w+) is not [ad]'
    trial: require("fs");

  rust:
    title: Rust 2021
    extensions: [.rs]
    main: '\bfn\s+main\s*\('
    uses: '\bmod '
    defines: '^(pub +)?(fn|struct|enum) +(\w+)'
    find: [rustc, $HOME/.cargo/bin/rustc]
    locate: [--print, sysroot]
    shim: /rustup$
    watch: [$RUSTUP_TOOLCHAIN, $RUSTUP_HOME/settings.toml, $HOME/.rustup/settings.toml]
    reads: ["{home}/bin"]
    install: apt-get install rustc
    options: [--edition=2021]
    compile: ["{tool}", "{options}", -O, -Ccodegen-units=1, -Cstrip=symbols, -Awarnings,
              -Clinker=gcc, --sysroot, "{home}", --crate-name, main, -o, "{program}", "{main}"]
    run: ["{program}"]
    out_of_memory: ^memory allocation of [0-9]+ bytes failed
    trial: fn main() {}
    prelude_after: '^#!\[.*'
    missing_name: '(cannot find [a-z, ]+|no [a-z ]+ named|undeclared [a-z ]+|file not found for module) `(\w+)`|unresolved import|environment variable'
    wrong_call: '`(\w+)` is private|mismatched types|arguments? (was|were) supplied'
    advice:
      - match: 'unresolved import .([a-z_]+)'
        id: fix.rust-crate
        fix: Only the standard library is available. Is $1 another crate?

  go:
    title: Go
    extensions: [.go]
    main: '^func\s+main\s*\('
    defines: '^(func|type|var|const) +(\w+)'
    find: [go, /usr/local/go/bin/go]
    locate: [env, GOROOT]
    version: [version]
    reads: ["{home}/bin", "{home}/pkg", "{home}/pkg/include", "{home}/src", "{home}/VERSION",
            "{home}/go.env"]
    install: apt-get install golang-go
    environment: ["GOROOT={home}", "GOCACHE={folder}/.cache", "GOPATH={folder}/.path",
                  GO111MODULE=off, GOTOOLCHAIN=local, GOPROXY=off, CGO_ENABLED=0, GOMAXPROCS=1,
                  "GOMEMLIMIT={heap_mib}MiB"]
    compile: ["{tool}", build, -ldflags=-s -w, -o, "{program}", "{sources}"]
    # From Go 1.20 on, this includes compiling the standard packages that the program imports.
    compile_time: 60s
    run: ["{program}"]
    extra_memory: 16MiB
    out_of_memory: '^fatal error: (runtime: )?out of memory'
    imports_first: true
    unused_main: _
    prelude_after: '^package +\w+'
    missing_name: 'undefined: (\w+)|no field or method (\w+)'
    wrong_call: '(arguments in call|in argument) to (\w+)|assignment mismatch|\(no value\) used'
    trial: "package main\nfunc main() {}"

  pascal:
    title: Free Pascal
    extensions: [.pas, .pp, .dpr, .lpr]
    companions: [.inc]
    syntax: pascal
    uses: '\b(uses|Uses|USES)\b'
    find: [fpc]
    locate: [-PB]
    version: [-iV]
    reads: ["{home}/units", "{home}/msg", /etc/fpc.cfg]
    install: apt-get install fp-compiler
    compile: ["{tool}", -O2, -XS, -Xs, -Sg, -l-, -v0e, -dONLINE_JUDGE, "{options}",
              "-o{program}", "{main}"]
    run: ["{program}"]
    out_of_memory: '^(Runtime error 203|EOutOfMemory)'
    trial: begin end.
    include_options: ["-Fi{folder}"]
    prelude_after: '^ *(program|Program|PROGRAM|implementation|Implementation|IMPLEMENTATION)\b[^;]*;?'
    missing_name: "(Identifier not found \"|Can't find unit )(\\w+)"
    wrong_call: 'Wrong number of parameters specified for call to "(\w+)|Incompatible type'
    lenient:
      - {note: -Mobjfpc, options: [-Mobjfpc]}
      - {note: -Mdelphi, options: [-Mdelphi]}
      - {note: -Mtp, options: [-Mtp]}
