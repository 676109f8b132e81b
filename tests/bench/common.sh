# shellcheck shell=sh disable=SC2034 # the scripts use these variables
# What the benchmarks share. They run in a scratch directory.

measure=$KOBJ_BUILD/tests/bench/measure
results=$KOBJ_BUILD/bench
KERNEL_SYMBOLS=25000

mkdir -p "$results"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

corpus()
{
	"$KOBJ_SOURCE/tests/corpus/fetch.sh" "$1"
}

# A set's modules, from the smallest to the largest.
by_size()
{
	find "$(corpus "$1")" -name '*.ko' -printf '%s %p\n' | sort -n |
	    cut -d ' ' -f 2
}

median()
{
	awk '{ line[NR] = $0 } END { print line[int(NR / 2)] }'
}

# Set base, and the high digits of kernel addresses that are near it and far.
choose_addresses()
{
	case $1 in
	arm64 | riscv64-modules)
		base=0xffffffffc1000000 near=ffffffffc0 far=ffffffff80
		;;
	amd64) base=0xffffffffc1000000 near=ffffffffc0 far=fffffff000 ;;
	*) base=0xc1000000 near=c0f far=80f ;;
	esac
}

# kernel_for SET MODULE near|far [COUNT]: the module's imports, and others up
# to a count. On x86-64 no stub can reach data, so only calls can be far.
kernel_for()
{
	choose_addresses "$1"
	{
		[ "$1" != amd64 ] || llvm-readelf-19 -r "$2" |
		    awk '$3 ~ /_(PC32|32S)$/ { print "data", $5 }'
		llvm-nm-19 -u "$2"
	} | awk -v near="$near" -v far="$far" -v place="$3" -v count="${4:-0}" '
	    function define(name) {
		high = place == "far" && !(name in data) ? far : near
		printf "%s%0" (length(high) == 3 ? 5 : 6) "x T %s\n", high,
		    8 * ++n, name
	    }
	    $1 == "data" { data[$2]; next }
	    { define($2) }
	    END { while (n < count) define("kernel_function_" n) }'
}

# Instructions of a command. Callgrind counts a "rep movsb" per byte, so the
# C library is kept from using it.
callgrind()
{
	never=2000000000
	GLIBC_TUNABLES=glibc.cpu.x86_rep_movsb_threshold=$never:glibc.cpu.x86_rep_stosb_threshold=$never \
	    valgrind --tool=callgrind --callgrind-out-file=counts \
	    --log-file=log "$@" >/dev/null 2>errors || {
		cat errors >&2
		exit 1
	}
	sed -n 's/^summary: //p' counts
}

# per_load COMMAND...: the growth for one more load. The word N is the count.
per_load()
{
	for loads in 2 4; do
		(
			for word; do
				shift
				[ "$word" != N ] || word=$loads
				set -- "$@" "$word"
			done
			callgrind "$@"
		)
	done | awk 'NR == 2 { print int(($1 - first) / 2) } { first = $1 }
	    END { exit NR != 2 }'
}

# Print a table under its title, and keep it: NAME TITLE
show()
{
	printf '\n%s\n\n' "$2"
	tee "$results/$1.tsv" | column -t -s "$(printf '\t')"
}

row()
{
	(IFS=$(printf '\t') && printf '%s\n' "$*")
}

ratio()
{
	awk -v a="$1" -v b="$2" 'BEGIN { printf "%.2f", a / b }'
}

# From the file "times", as hyperfine wrote it.
least_milliseconds()
{
	awk -F , 'NR == 2 { printf "%.2f", 1000 * $7 }' times
}
