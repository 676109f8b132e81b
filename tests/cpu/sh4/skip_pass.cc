/*
 * A plugin for Debian 12's sh4-linux-gnu-gcc that turns off sh_treg_combine.
 * That pass drops comparisons, and no flag can name it. docs/cpus/sh4.md has
 * an example.
 */
#include <gcc-plugin.h>
#include <tree-pass.h>

int plugin_is_GPL_compatible;

static void
skip_faulty_pass(void *runs, void *)
{
	if (startswith(current_pass->name, "sh_treg_combine"))
		*static_cast<bool *>(runs) = false;
}

int
plugin_init(plugin_name_args *plugin, plugin_gcc_version *)
{
	register_callback(plugin->base_name, PLUGIN_OVERRIDE_GATE,
	    skip_faulty_pass, nullptr);
	return 0;
}
