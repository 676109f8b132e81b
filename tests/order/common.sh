# shellcheck shell=sh
# For tests of orders. The order file is ./order, and its messages ./stderr.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/../link/common.sh"

# functions_of SIZE NAME...: as -ffunction-sections would write them.
functions_of()
{
	size=$1
	shift
	for name; do
		cat <<-END
			.section .text.$name, "ax"
			.type $name, %function
			$name: .skip $size
			.size $name, $size
		END
	done
}

# module NAME...
module()
{
	use amd64
	functions_of 16 "$@" | assemble
}

# The names of the loaded functions, by address, on one line.
sequence()
{
	sed -n 's/^section\t.*\t\.text\.//p' map | paste -s -d ' ' -
}

# gives SEQUENCE [WARNING]...: under ./order, with these warnings alone.
gives()
{
	atf_check -o save:map -e save:stderr kobj link --order order m.o
	atf_check_equal "$1" "$(sequence)"
	shift
	warned "$@"
}

warned()
{
	for warning; do
		atf_check -o match:"$warning" cat stderr
	done
	atf_check_equal $# "$(grep -c warning stderr)"
}

# saved FILE TEXT: the text has printf's escapes.
saved()
{
	printf %b "$2" >"$1"
}

# orders TEXT SEQUENCE [WARNING]...
orders()
{
	saved order "$1"
	shift
	gives "$@"
}

# shuffled SEED <LINES
shuffled()
{
	awk -v seed="$1" 'BEGIN { srand(seed) } { print rand() "\t" $0 }' |
	    sort | cut -f 2-
}

# computes 'NAME...' [OPTION]...: the loader must take the result in silence.
computes()
{
	expected=$1
	shift
	atf_check -o save:order -e save:stderr kobj order "$@" m.o
	atf_check_equal "$expected" "$(paste -s -d ' ' order)"
	atf_check -o save:map kobj link --order order m.o
}

# profiled TEXT 'NAME...' [WARNING]...
profiled()
{
	saved profile "$1"
	computes "$2" --profile profile
	shift 2
	warned "$@"
}
