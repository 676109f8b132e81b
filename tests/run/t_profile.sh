# shellcheck shell=sh
# Counting a module's calls in the kernel, for kobj order.
# shellcheck disable=SC2119 # session needs no option here

# shellcheck source=tests/run/common.sh
. "$(atf_get_srcdir)/common.sh"

record=$KOBJ_SOURCE/tools/profile/record.sh

# demo [FLAG]...: the counts are known from the source.
demo() {
	module demo CFLAGS="-O2 -ffunction-sections $*" <<-END
		#define FUNCTION __attribute__((noipa)) int
		FUNCTION unused(int x) { return x * x; }
		FUNCTION leaf(int x) { return x + 1; }
		static inline __attribute__((always_inline)) int
		twice(int x) { return leaf(x) + leaf(1); }
		FUNCTION tail(int x) { return leaf(x); }
		int (*volatile pointer)(int) = tail;
		FUNCTION down(int n) { return n ? down(n - 1) + 1 : 0; }
		FUNCTION work(int n)
		{
			int sum = down(3);
			while (n-- > 0)
				sum += pointer(n) + twice(n);
			return sum;
		}
	END
}

# profile_is LINE...
profile_is() {
	printf '%s\n' "$@" >wanted
	atf_check -o file:wanted sed 's/\.text\.//g; s/\t/ /g' profile
}

calls_are_counted() {
	if has_trait no-profile; then
		demo
		atf_check -s exit:1 -e match:'does not count calls' "$record" \
		    --machine "$machine" demo modload -f demo
		return
	fi
	demo -finstrument-functions
	atf_check -o save:profile -e inline:'111\n' "$record" \
	    --machine "$machine" demo sh -c 'modload -f demo && kobj call work 9'
	profile_is '- work 1' 'down down 3' 'tail leaf 9' 'work down 1' \
	    'work leaf 18' 'work tail 9'
	rm -r demo
	demo -fdata-sections
	atf_check -o save:order -e not-match:warning \
	    kobj order --profile profile demo/demo.kmod
	atf_check_equal 'down leaf pointer tail work' \
	    "$(sort order | paste -s -d ' ' -)"
}

# Here "inner" is inlined only in the plain build, which also clones "scale".
profile_is_adapted() {
	cat >source <<-END
		#define FUNCTION __attribute__((noipa)) int
		FUNCTION leaf(int x) { return x + 1; }
		static INNER int inner(int x) { return leaf(x) + leaf(1); }
		static SCALE int scale(int x, int idle) { return leaf(x) * 3; }
		FUNCTION once(int x) { return inner(x); }
		FUNCTION work(int n)
		{
			int sum = once(n);
			while (n-- > 0)
				sum += inner(n) + scale(n, sum);
			return sum;
		}
	END
	flags='-O2 -ffunction-sections -D"APART=__attribute__((noipa))"'
	module plain <source CFLAGS="$flags -DINNER=inline \
	    -D'SCALE=__attribute__((noinline))'"
	module demo <source CFLAGS="$flags -DINNER=APART -DSCALE=APART \
	    -finstrument-functions"
	clone=$(nm plain/plain.kmod | grep -o 'scale\..*')
	atf_check -o save:profile -e ignore "$record" --machine "$machine" \
	    --for plain/plain.kmod demo sh -c 'modload -f demo && kobj call work 9'
	profile_is '- work 1' 'once leaf 2' "$clone leaf 9" 'work leaf 18' \
	    'work once 1' "work $clone 9"
}

counts_go_with_their_module() {
	demo -finstrument-functions
	modules=$PWD
	session <<-'END'
		modload -f demo
		refuses 'no call of demo.*-finstrument-functions' modstat --calls demo
		refuses 'no module named' modstat --calls absent
		free=$(kobj call kmem_available)
		kobj call leaf 1
		test "$(modstat --calls demo | cut -f 3)" = 1
		refuses 'no call of kmem' modstat --calls kmem
		modunload demo
		modload -f demo
		refuses 'no call of demo' modstat --calls demo
		prints "$free" kobj call kmem_available
	END
}

lost_calls_are_an_error() {
	module demo CFLAGS='-O2 -finstrument-functions' <<-END
		#include <sys/kmem.h>
		__attribute__((noipa)) int leaf(void) { return 1; }
		int starve(void)
		{
			size_t size = kmem_available();
			void *all = kmem_alloc(size, KM_SLEEP);
			int result = leaf();
			kmem_free(all, size);
			return result;
		}
	END
	modules=$PWD
	session <<-END
		modload -f demo
		kobj call starve
		refuses 'memory ran out' modstat --calls demo
		modunload demo
		modload -f demo
		kobj call leaf
		modstat --calls demo
	END
}

wrong_usage() {
	atf_check -o match:--machine "$record" --help
	atf_check -s exit:2 -e match:usage "$record" --machine host demo
	atf_check -s exit:2 -e match:usage "$record" --for m.o demo true
	atf_check -s exit:2 -e match:usage "$record" --what demo true
	demo
	atf_check -s exit:1 -e match:-finstrument-functions "$record" \
	    --machine host demo sh -c 'modload -f demo && kobj call work 9'
}

# shellcheck disable=SC2086 # lists of words
atf_init_test_cases() {
	each calls_are_counted $ALL_MACHINES
	each profile_is_adapted shark
	each counts_go_with_their_module host vax
	each lost_calls_are_an_error host
	each wrong_usage host
}
