# shellcheck shell=sh
# For tests that build the example of docs/firmware.md, and run modules in it.

# shellcheck source=tests/cases.sh
. "$KOBJ_SOURCE/tests/cases.sh"

guide=$KOBJ_SOURCE/docs/firmware.md
export KOBJ="$KOBJ_SOURCE"

# block PATTERN: the guide's block of shell commands that matches.
block()
{
	awk -v pattern="$1" '
	    $0 == "```" { if (inside && text ~ pattern) printf "%s", text; inside = 0 }
	    inside { text = text $0 "\n" }
	    $0 == "```sh" { inside = 1; text = "" }' "$guide" |
	    sed 's/^qemu/timeout 60 &/'
}

# on CPU full|small|tiny. The M33 also runs code for the M23, which QEMU lacks.
on()
{
	export CPU="-mcpu=cortex-$1" FLASH=0 RAM=0x20000000 BUILD BOARD
	case $1 in
	m0) BOARD=microbit ;;
	m3) BOARD=mps2-an385 ;;
	m4) BOARD=mps2-an386 CPU="$CPU -mfloat-abi=hard" ;;
	m23 | m33) BOARD=mps2-an505 FLASH=0x10000000 RAM=0x30000000 ;;
	esac
	case ${build=$2} in
	full) BUILD= ;;
	small) BUILD=-DKLD_SMALL ;;
	tiny) BUILD=-DKLD_TINY ;;
	esac
	export cc="arm-none-eabi-gcc $CPU -mthumb -Os -I$KOBJ/sys/include -I$KOBJ/docs/firmware"
}

follow_guide()
{
	block qemu-system >commands
	atf_check -o ignore -e save:console sh -e commands
	atf_check -o ignore grep -x 'Hello from a module: 42' console
}

# boot STATUS: run the firmware on ./module. Its output goes to ./console.
boot()
{
	atf_check -s exit:"$1" -e save:console timeout 60 qemu-system-arm \
	    -M "$BOARD" -nic none -display none -semihosting -kernel firmware
}

# The figures of kobj link --sizes are the full build's. With these few stubs
# they bound the others'.
check_sizes()
{
	atf_check -o save:sizes kobj link --kernel firmware --sizes module
	for figure in peak kept trimmed; do
		told=$(awk -v name=$figure '$1 == name { print $2 }' sizes)
		taken=$(sed -n "s/^$figure //p" console)
		if [ "$build" = full ]; then
			atf_check_equal "$figure $told" "$figure $taken"
		else
			atf_check test "$taken" -le "$told"
		fi
	done
}

# runs TEXT: module.o says so, prelinked and, where the build takes it, plain.
runs()
{
	for form in prelinked plain; do
		if [ $form = prelinked ]; then
			atf_check -o ignore kobj pack --prelink --output module module.o
		elif [ "$build" = tiny ]; then
			break
		else
			cp module.o module
		fi
		boot 0
		atf_check -o inline:"$1" sed -E '/^(peak|kept|trimmed|qemu.*:) /d' console
		check_sizes
	done
}
