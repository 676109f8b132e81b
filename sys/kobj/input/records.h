/* ELF's records for the target's class, as bytes: they may lie anywhere. */
#ifndef KOBJ_INPUT_RECORDS_H
#define KOBJ_INPUT_RECORDS_H

#include "../target.h"
#include "elf.h"

#define KLD_CLASS      (KLD_WORD_BITS == 64 ? ELFCLASS64 : ELFCLASS32)
#define KLD_DATA_ORDER (KLD_BIG_ENDIAN ? ELFDATA2MSB : ELFDATA2LSB)

/* A field of any size, and one of at most 32 bits. */
#define KLD_GET(field)	 kld_get(field, sizeof(field))
#define KLD_GET32(field) ((uint32_t)KLD_GET(field))

struct kld_header_record {
	unsigned char magic[SELFMAG], class, order, ident_version, os,
	    ident_rest[8];
	unsigned char type[2], machine[2], version[4], entry[KLD_WORD];
	unsigned char phoff[KLD_WORD], shoff[KLD_WORD], flags[4];
	unsigned char ehsize[2], phentsize[2], phnum[2];
	unsigned char shentsize[2], shnum[2], shstrndx[2];
};

struct kld_section_record {
	unsigned char name[4], type[4], flags[KLD_WORD], addr[KLD_WORD];
	unsigned char offset[KLD_WORD], size[KLD_WORD], link[4], info[4];
	unsigned char addralign[KLD_WORD], entsize[KLD_WORD];
};

struct kld_symbol_record {
#if KLD_WORD_BITS == 64
	unsigned char name[4], info, other, shndx[2], value[8], size[8];
#else
	unsigned char name[4], value[4], size[4], info, other, shndx[2];
#endif
};

/* REL ends before the addend. */
struct kld_rela_record {
	unsigned char offset[KLD_WORD], info[KLD_WORD], addend[KLD_WORD];
};

/* The low bits of r_info; the symbol is above them. */
#define KLD_TYPE_BITS (KLD_WORD_BITS == 64 ? 32 : 8)

/* The size of each entry in a type of section, or 0 if it is not fixed. */
KLD_INLINE size_t
kld_record_size(uint32_t type)
{
	switch (type) {
	case SHT_SYMTAB:
		return sizeof(struct kld_symbol_record);
	case SHT_RELA:
		return sizeof(struct kld_rela_record);
	case SHT_REL:
		return offsetof(struct kld_rela_record, addend);
	default:
		return 0;
	}
}

#endif
