# Modules that are in memory before the kernel starts.
# shellcheck source=tests/modules/common.sh
. "$(atf_get_srcdir)/common.sh"

# disk is a driver that requires base, which is of the last class.
by_class_and_dependency() {
	both_distances --boot top --boot files --boot left --boot base \
	    --boot disk --boot policy <<'END'
events 'init policy,init base,init disk,init files,'\
'init left,init right,init top'
prints 'secmodel boot - 0 -' row policy
prints 'misc boot - 3 -' row base
prints 'misc filesys a 1 base' row right
prints 3 kobj call top_depth
refuses 'File exists' modload left
modunload top left right disk base files policy
modload top
prints 'misc filesys - 0 left,right' row top
END
}

past_bad_ones() {
	echo 'This text is long enough to hold the header of an ELF file.' \
	    'It is not one.' >junk.kmod
	session --boot junk.kmod --boot absent --boot stale --boot failing \
	    --boot selfish --boot binder --boot files --boot files \
	    --boot pointers_pic --boot far <<'END'
for report in 'junk.kmod: not an ELF' 'absent.kmod: No such file' \
    'stale.kmod was built for kernel version 2' 'files is already' \
    'without failing: Input/output' 'without selfish: Resource deadlock' \
    'without binder: Exec format' 'pointers_pic.kmod has no MODULE'; do
	logged "$report"
done
prints 'far files' loaded
prints 0 kobj call far_calls
END
}

atf_init_test_cases() {
	cases by_class_and_dependency "$EVERY"
	cases past_bad_ones "$EVERY"
}
