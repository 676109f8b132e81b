# Loading and unloading, with the errors that NetBSD gives for each.
# shellcheck source=tests/modules/common.sh
. "$(atf_get_srcdir)/common.sh"

load_and_unload() {
	session <<'END'
refuses 'name is empty' modload ''
refuses 'absent/absent.kmod: No such file' modload absent
refuses 'No such file' modload ./absent.kmod
refuses 'File name too long' modload "./$(printf '%05000d' 0)"
nothing_left

modload k_helper
prints 'misc filesys - 0 -' row k_helper
refuses 'File exists' modload k_helper
refuses 'File exists' modload "$(file_of k_helper)"
for name in '' absent k_helper.kmod "$(file_of k_helper)"; do
	refuses 'No such file' modunload "$name"
done
kobj call refuse_fini 16
refuses 'fini command of k_helper .*Device busy' modunload k_helper
prints k_helper loaded
kobj call refuse_fini 0
modunload k_helper
refuses k_helper modstat k_helper
nothing_left

refuses 'kernel version 2.* version 1.*modload -f' modload stale
modload -f stale
refuses 'no MODULE.. declaration' modload pointers_pic
modload -f pointers_pic
modunload stale pointers_pic
nothing_left
END
}

dependencies() {
	session <<'END'
modload top
events 'init base,init left,init right,init top'
prints 3 kobj call top_depth
prints 'misc filesys a 2 -' row base
prints 'misc filesys a 1 base' row left
prints 'misc filesys - 0 left,right' row top
refuses 'in use by top' modunload left
modunload top left
refuses 'in use by right' modunload base
modunload right base
events 'fini top,fini left,fini right,fini base'

# Binding holds a module as surely as requiring it does.
refuses 'base_depth' modload binder
modload base
modload binder
prints 1 references base
refuses 'in use by binder' modunload base
modunload binder base
nothing_left
END
}

rollback() {
	session <<'END'
refuses 'init command of failing .*Input/output' modload failing
events 'init base,init left,init failing,fini left,fini base'
refuses 'orphan requires absent' modload orphan
events 'init base,init left,fini left,fini base'
refuses 'form a cycle' modload chicken
events 'init base,fini base'
nothing_left

# What was there before stays.
modload base
refuses 'Input/output' modload failing
prints base loaded
prints 0 references base
modunload base
nothing_left
END
}

# k_helper calls module_load() or module_unload(), and returns the errno.
from_init() {
	session <<'END'
gives() {
	errno=$1
	shift
	refuses "k_helper returned error $errno " modload "$@" k_helper
}
gives 1 -s load=escaping
gives 2 -s load=absent
gives 2 -s load=base -i class=2
gives 2 -s unload=absent
gives 8 -s load=pointers
gives 11 -s load=selfish
gives 11 -s load=egg
gives 16 -s unload=k_helper
gives 17 -s load=k_helper
gives 63 -s "load=./$(printf '%05000d' 0)"
gives 75 -s load=stale
nothing_left

modload -s load=left k_helper
prints 'base k_helper left' loaded
modunload k_helper
prints base loaded
modunload base
nothing_left
END
}

# A bare name must be the one declared. A path may lead to any.
wrong_name() {
	own_modules base left
	cp path/left/left.kmod path/base/base.kmod
	session <<'END'
refuses 'declares the module name left, not base' modload base
grep -q 'No such file' message
refuses 'declares the module name left, not base' modload left
nothing_left
cp "$suite/$machine/base/base.kmod" other.o
modload other.o
modload left
prints 'base left' loaded
END
}

depth_limit() {
	seq 128 | awk '{ printf "n%04d n%04d\n", $1, $1 - 1 }' >chain
	make_family chain
	session <<'END'
refuses 'limit of 128 on the depth' modload n0128
grep -q 'Too many links' message
nothing_left
modload n0127
prints 128 kobj call n0127_depth
END
}

atf_init_test_cases() {
	for behaviour in load_and_unload dependencies rollback from_init \
	    wrong_name depth_limit; do
		cases $behaviour "$EVERY"
	done
}
