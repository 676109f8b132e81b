# The flags and the output of modload, modunload and modstat.
# shellcheck source=tests/modules/common.sh
. "$(atf_get_srcdir)/common.sh"

properties() {
	session <<'END'
passes() {
	lines=$1
	shift
	modload "$@" k_helper
	modunload k_helper
	events "$lines" .
}
passes ''
for word in 1 true yes; do passes 'boolean 1' -b boolean=$word; done
for word in 0 false no; do passes 'boolean 0' -b boolean=$word; done
for number in 5 -10 9223372036854775807 -9223372036854775808; do
	passes "integer $number" -i integer=$number
done
passes 'integer 255' -i integer=0xff
passes 'string <1st string>,other <a=%s>' -s 'string=1st string' -s other=a=%s
passes 'string <>' -s string=
passes 'string <later>' -s string=earlier -s string=later
passes '' -s integer=5 -i boolean=1 -b string=yes
nothing_left
END
}

wrong_usage() {
	session <<'END'
rejects() {
	pattern=$1
	shift
	status=0
	modload "$@" k_helper 2>message || status=$?
	prints 2 echo $status
	grep -q -- "$pattern" message || fail "$* said: $(cat message)"
}
for flag in -b -i -s; do
	rejects 'Invalid parameter' $flag key
	rejects 'Invalid parameter' $flag ''
done
for word in '' 2 hello 'true false'; do
	rejects 'Invalid boolean value' -b "key=$word"
done
for word in '' hello 1.5 5x 9223372036854775808; do
	rejects 'Invalid integer value' -i "key=$word"
done
for flag in -P -p -m -d; do
	rejects "$flag is not supported" $flag
done
nothing_left
END
}

columns() {
	session <<'END'
prints '' modload top
modstat >list
modstat -k >long
prints 'NAME CLASS SOURCE FLAG REFS SIZE REQUIRES' sed 's/  */ /g;q' list
prints 'NAME CLASS SOURCE FLAG REFS ADDRESS SIZE REQUIRES' \
    sed 's/  */ /g;q' long
prints 'NAME base console kmem left right top' echo $(cut -d' ' -f1 list)
prints "$(modstat left)" modstat -n left

# The text that modstat -k shows holds the module's function.
set -- $(grep '^top ' long)
function=$(address_of top "$(as_loaded .text.top_depth)")
[ $((function >= 0x${6#0x} && function < 0x${6#0x} + $7)) -eq 1 ]

refuses absent modunload top absent left
prints 'base left right' loaded
prints '' modunload left right base
END
}

atf_init_test_cases() {
	for behaviour in properties wrong_usage columns; do
		cases $behaviour "$EVERY"
	done
}
