# Finds uses of library functions and types whose results depend on the machine, the moment or the library.

# Reports the listed C functions among `imports`, and the listed members of namespace std or boost among `std_names`.
function(ban what way_out)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "C;STD")
    list(JOIN arg_C "|" c_pattern)
    list(JOIN arg_STD "|" std_pattern)
    set(c_found ${imports})
    set(std_found ${std_names})
    list(FILTER c_found INCLUDE REGEX "^(__isoc[0-9]+_|__)?(${c_pattern})(64)?(_chk)?$")
    list(FILTER std_found INCLUDE REGEX "^(std|std::ranges|boost)::(${std_pattern})$")
    foreach(symbol IN LISTS c_found std_found)
        report("${what}" "${symbol}" "${way_out}")
    endforeach()
endfunction()

function(find_banned_symbols symbol_table)
    string(REGEX MATCHALL "\\*UND\\*\t[0-9a-f]+ +[A-Za-z0-9_]+\n" imports "${symbol_table}")
    list(TRANSFORM imports REPLACE "^.* ([A-Za-z0-9_]+)\n$" "\\1")
    string(REGEX REPLACE "::(__cxx11|__1|__ndk1|__debug|__fs|_V2)::" "::" plain "${symbol_table}")
    string(REGEX MATCHALL "std::(chrono::[a-z_]+::)?[a-z0-9_]+" std_names "${plain}")
    # A range algorithm is an object, of a type such as std::ranges::__sort_fn.
    string(REGEX MATCHALL "std::ranges::(__cpo::)?_*[a-z_]+" range_names "${plain}")
    list(TRANSFORM range_names REPLACE "::(__cpo::|_+)" "::")
    list(TRANSFORM range_names REPLACE "_fn$" "")
    string(REGEX MATCHALL "std::type_info::(hash_code|before)|boost::(unordered|hash<)" other_names "${plain}")
    list(TRANSFORM other_names REPLACE "<" "")
    list(APPEND std_names ${range_names} ${other_names})
    # A typedef leaves no symbol, only its name in the debug information.
    capture(debug_names "${readelf}" --string-dump=.debug_str "${object}")
    if(debug_names MATCHES " default_random_engine\n")
        list(APPEND std_names std::default_random_engine)
    endif()
    list(REMOVE_DUPLICATES std_names)

    # IEEE 754 leaves these no choice of result.
    set(exact_libm "(sqrt|floor|ceil|trunc|round|rint|nearbyint|fmod|remainder|modf|frexp|ldexp|scalbn)")
    set(libm "(a?sinh?|a?cosh?|a?tanh?|atan2|sincos|cbrt|hypot|pow|exp|exp2|exp10|expm1|log|log2|log10|log1p)[fl]?"
        "(fma|fmin|fmax)[fl]?" "erfc?[fl]?" "[lt]gamma[fl]?" "[jy][01n][fl]?"
        "c(abs|arg|sqrt|exp|log|pow|a?sinh?|a?cosh?|a?tanh?)[fl]?" fesetround fesetenv feupdateenv fesetmode)
    if(exact_floats)
        ban("libm function" "use those of lockstep::fp or in C of <lockstep/floats.h>, or build it from those"
            C ${libm} "${exact_libm}l" "powi[sd]f2" STD fma fmin fmax)
        ban("conversion" "each processor has its own result out of range: use fp::to_integer(std::round(x))"
            C "l?l(round|rint)[fl]?")
        ban("complex arithmetic" "each compiler has its own: write it out on the two parts" C "(mul|div)[sd]c3" STD complex)
        ban("long double through" "use double"
            C "[a-z]+[xt][fc][23]" "fix[a-z]*[xt]f[sdt]i" "float[a-z]*[sdt]i[xt]f" "trunc[xt]f[sd]f2" strtold)
        ban("locale" "read numbers from content" C "strto[fd]" atof)
    else()
        ban("float arithmetic through" "use lockstep::Fixed or integers, or give the check FLOATS"
            C "(add|sub|mul|div|eq|ne|lt|le|gt|ge|unord|powi)[hsdxt][fc][23]" "fix[a-z]*[hsdxt]f[sdt]i"
              "float[a-z]*[sdt]i[hsdxt]f" "aeabi_[fd][a-z0-9]+" "aeabi_u?[il]2[fd]" "strto[fd]" strtold atof)
        ban("libm function" "use the functions of lockstep::Fixed" C ${libm} "(${exact_libm}|l?lround|l?lrint)[fl]?")
    endif()
    ban("clock" "count ticks"
        C time clock clock_gettime gettimeofday timespec_get times "localtime(_r)?" mktime strftime sleep usleep
          nanosleep
        STD "chrono::[a-z_]+::now")
    ban("outside randomness" "draw from a named random stream"
        C "s?rand" rand_r "s?random" "[dejlmns]rand48" "arc4random[a-z_]*" getrandom getentropy
        STD random_device default_random_engine "[a-z_]+_distribution" generate_canonical shuffle random_shuffle sample)
    ban("input or output" "pass data in through the setup or input, and out through the state or scene"
        C "v?[fsd]?n?printf" "v?[fs]?scanf" "f?puts" "f?putc" putchar "f?getc" getchar fgets getline perror
          "f[dr]?e?open" fclose fread fwrite fflush stdin stdout stderr "open(at)?" creat close "p?read" "p?write"
          "[lf]?stat" access opendir mkdir unlink remove rename mmap ioctl syscall system popen fork dlopen
          socket connect bind listen accept send sendto sendmsg recv recvfrom recvmsg poll select getaddrinfo
        STD "w?c(in|out|err|log)" "basic_[io]?fstream" basic_filebuf filesystem "v?print(ln)?")
    ban("environment" "put the value in the setup"
        C "(secure_)?getenv" setenv putenv environ getpid "gete?uid" gethostname getcwd uname sysconf)
    ban("locale" "use std::to_string or std::from_chars on integers, and compare characters directly"
        C "(set|new|use)locale" localeconv strcoll "strn?casecmp" "tow?(lower|upper)" "ctype_[a-z]+_loc"
          "isw?(alnum|alpha|blank|cntrl|graph|lower|print|punct|space|upper)"
        STD locale "basic_[io]?stringstream")
    ban("thread" "leave threads to the host"
        C pthread_self pthread_create gettid sched_getcpu
        STD "j?thread" this_thread async)
    ban("unstable ordering" "ties fall differently in each library: use std::stable_sort or std::set"
        C "qsort(_r)?"
        STD sort partial_sort partial_sort_copy nth_element partition priority_queue "(make|push|pop|sort)_heap")
    ban("unordered container" "use std::map, std::set or a sorted vector"
        STD "unordered(_(multi)?(map|set))?" hash)
    ban("order of types" "each compiler has its own: give the types numbers or names"
        STD "type_info::(hash_code|before)")
endfunction()
