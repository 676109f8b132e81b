/* Recognising files that are not ELF, by their first bytes. */
#include "../support/compiler.h"
#include "foreign.h"

#define COMPRESSED(tool) \
	"not an ELF file: it is compressed with " tool "; decompress it first"
#define ARCHIVE                                                           \
	"not an ELF file: it is an archive; join its members with ld -r " \
	"--whole-archive, or with ld -r -u SYMBOL"
#define BITCODE                                                             \
	"not an ELF file: it is LLVM bitcode, as LTO makes; build without " \
	"-flto and -emit-llvm, or make code of it with clang -r"
#define OTHER_SYSTEM(format)                                               \
	"not an ELF file: it is " format "; build it with a compiler for " \
	"an ELF target"

const char *
kld_describe_foreign(const void *start, size_t size)
{
	static const struct {
		char magic[7];
		unsigned char size;
		const char *description;
	} kinds[] = {
		{ "\x1f\x8b", 2, COMPRESSED("gzip") },
		{ "\xfd\x37zXZ", 5, COMPRESSED("xz") },
		{ "\x28\xb5\x2f\xfd", 4, COMPRESSED("zstd") },
		{ "BZh", 3, COMPRESSED("bzip2") },
		{ "\x04\x22\x4d\x18", 4, COMPRESSED("lz4") },
		{ "\x5d\0\0", 3, COMPRESSED("lzma") },
		{ "LZIP", 4, COMPRESSED("lzip") },
		{ "PK\3\4", 4, COMPRESSED("zip") },
		{ "!<arch>", 7, ARCHIVE },
		{ "!<thin>", 7, ARCHIVE },
		{ "BC\xc0\xde", 4, BITCODE },
		{ "\xde\xc0\x17\x0b", 4, BITCODE },
		{ "\xcf\xfa\xed\xfe", 4, OTHER_SYSTEM("Mach-O") },
		{ "\x64\x86", 2, OTHER_SYSTEM("COFF") },
		{ "MZ", 2, OTHER_SYSTEM("a PE program") },
		{ "\0asm", 4, OTHER_SYSTEM("WebAssembly") },
	};

	for (size_t i = 0; i < KLD_COUNT_OF(kinds); i++) {
		if (size >= kinds[i].size &&
		    __builtin_memcmp(start, kinds[i].magic, kinds[i].size) == 0)
			return kinds[i].description;
	}
	return "not an ELF file";
}
