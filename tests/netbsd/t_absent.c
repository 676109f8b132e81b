/* kobj(9) in a kernel without options MODULAR. */
#include <atf-c.h>
#include <setjmp.h>

#include "doubles/kernel.h"

#define NETBSD_ENOSYS 78

#define PANICS(call)                      \
	if (setjmp(after_panic) == 0) {   \
		call;                     \
		atf_tc_fail("%s", #call); \
	}

static jmp_buf after_panic;

void
panic(const char *format, ...)
{
	(void)format;
	longjmp(after_panic, 1);
}

ATF_TC_WITHOUT_HEAD(refuses_or_panics);
ATF_TC_BODY(refuses_or_panics, tc)
{
	kobj_t ko = NULL;

	(void)tc;
	ATF_CHECK_EQ(NETBSD_ENOSYS, kobj_load_mem(&ko, "name", NULL, 0));
	ATF_CHECK_EQ(NETBSD_ENOSYS, kobj_stat(ko, NULL, NULL));
	PANICS(kobj_affix(NULL, "name"))
	PANICS(kobj_unload(NULL))
	PANICS(kobj_find_section(NULL, "name", NULL, NULL))
	PANICS(kobj_setname(NULL, "name"))
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, refuses_or_panics);
	return atf_no_error();
}
