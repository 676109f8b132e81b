# shellcheck shell=sh
# Every relocation type, in every encoding: at the ends of its range, past
# them, misaligned, and at seeded values between. table.sh has the columns.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/../link/common.sh"
# shellcheck source=tests/relocs/table.sh
. "$(atf_get_srcdir)/table.sh"

ROUNDS='low high below above 1 2 3 4'

# A seeded number of 64 bits.
draw()
{
	seed=$((${seed:-1} * 48271 % 2147483647))
	random=$((seed << 33 ^ seed << 11 ^ seed >> 7))
}

# choose ROUND: set $x to a value that must link.
choose()
{
	case $value:$range in
	G*)
		x=$(fixed_value)
		return
		;;
	*/*)
		fits=${range%/*},
		for _ in $(seq "$turn"); do
			fits=${fits#*,}${fits%%,*},
		done
		x=$((${fits%%,*}))
		return
		;;
	esac
	split_range
	draw
	# The assembler cannot say what a branch to a stub holds.
	[ "$oracle,$past" != as,stub ] || past=error
	case $1,$past in
	below,stub | below,wrap) x=$((low - step)) ;;
	above,stub | above,wrap) x=$((high + step)) ;;
	low,* | below,*) x=$low ;;
	high,* | above,*) x=$high ;;
	*,wrap) x=$((random & -step)) ;;
	*) x=$((low + (random & ~(1 << 63)) % (high - low + 1) & -step)) ;;
	esac
}

choose_and_aim()
{
	choose "$1"
	[ "$class" = 64 ] || x=$((x << 32 >> 32))
	aim
	[ "$oracle" != as ] || cell "$x" >>expected.s
}

write_kernel()
{
	: >expected.s
	each_row choose_and_aim "$1" >kernel
	echo '12345678 D slot' >>kernel
}

link_as()
{
	kobj link --base $base --kernel "${2:-kernel}" --kernel-isa arm \
	    --output "$1.bin" "$1.o"
}

# The class that the judge must report: a stub only where the table has one.
expected_class()
{
	awk -v round="$1" '
	    $4 ~ /slot|origin/ { got = "got" }
	    $6 == "stub" && round ~ /below|above/ { stub = "stub" }
	    END {
		class = got (got && stub ? "+" : "") stub
		print class ? class : "identical"
	    }
	' rows
}

consult_oracle()
{
	if [ "$oracle" = as ]; then
		assemble_cells expected.s >/dev/null &&
		    cmp -n "$(wc -c <cells.bin)" cells.bin "$native.bin"
		return
	fi
	set -- "$(expected_class "$1")"
	[ "$oracle" = ld ] || set -- "$@" --lld
	[ "$target$order" != armMSB ] || set -- "$@" --be8
	wanted=$1
	shift
	"$judge" --base $base --kernel kernel "$@" "$native.o" |
	    tee /dev/stderr | grep -q "^$wanted	"
}

# check_bytes ORACLE TARGET [MSB]
check_bytes()
{
	oracle=$1
	shift
	use_target "$@"
	awk -v oracle="$oracle" '("," $8 ",") ~ ("," oracle ",")' table >rows
	for sign in - +; do
		build_objects
		turn=0
		for round in $ROUNDS; do
			turn=$((turn + 1))
			what="round $round, addends $sign"
			write_kernel "$round"
			link_as "$native" >map
			for encoding in rel rela crel crela; do
				[ $encoding != "$native" ] || continue
				link_as $encoding >map
				cmp "$native.bin" "$encoding.bin" ||
				    atf_fail "$encoding differs in $what"
			done
			consult_oracle "$round" ||
			    atf_fail "$oracle disagrees in $what"
		done
	done
}

# refuse X CAUSE
refuse()
{
	x=$(($1))
	aim >spoiled
	grep -v " s$row\$" kernel >>spoiled
	for encoding in rel rela crel crela; do
		status=0
		link_as $encoding spoiled >map 2>errors || status=$?
		read -r message <errors || :
		case $status:$message in
		1:*".text+$(printf 0x%x "$offset")"*"$name "*"s$row"*$2*) ;;
		*) failures="$failures
$name, $encoding, $1: exit $status, $message" ;;
		esac
	done
}

refuse_bad_values()
{
	case $value:$range in
	G*) return ;;
	*/*)
		for bad in $(echo "${range#*/}" | tr , ' '); do
			refuse "$bad" ''
		done
		return
		;;
	esac
	split_range
	if [ "$past" = error ]; then
		refuse $((low - step)) range
		refuse $((high + step)) range
	fi
	# Bit 0 of a branch's target is no offset, and a page has no low bits.
	case $target,$step,$value in
	*,1,* | arm,2,* | *,page) ;;
	arm,4,call) refuse $((low + 2)) align ;;
	*)
		refuse $((low + 1)) align
		refuse $((high - step / 2)) align
		;;
	esac
}

check_refusals()
{
	use_target "$1"
	build_objects
	oracle='' turn=0 failures=''
	write_kernel low
	atf_check -o ignore kobj link --base $base --kernel kernel \
	    --kernel-isa arm "$native.o"
	each_row refuse_bad_values
	[ -z "$failures" ] || atf_fail "$failures"
}

check_coverage()
{
	use_target "$1"
	atf_check -o save:types kobj link --types "$1"
	cut -f 1,2 types | sort -n >handled
	awk '{ print $1 "\t" $2 }' listed | sort -nu >tested
	atf_check diff tested handled
	awk '$3 == "in" { print $2, $4 }' listed | while read -r name file; do
		atf_check grep -qw "$name" "$KOBJ_SOURCE/$file"
	done
}

atf_init_test_cases()
{
	for cpu in $CPUS; do
		add "${cpu}_every_type_has_a_row" check_coverage "$cpu"
		add "${cpu}_refusals" check_refusals "$cpu"
	done
	for judged_by in ld lld as; do
		for cpu in $(cpus_with oracles $judged_by); do
			add "${cpu}_$judged_by" check_bytes $judged_by "$cpu"
		done
	done
	add arm_big_endian check_bytes lld arm MSB
	add aarch64_big_endian check_bytes ld aarch64 MSB
}
