/* The numbers of the generic ELF ABI that this project uses. */
#ifndef KOBJ_INPUT_ELF_H
#define KOBJ_INPUT_ELF_H

#define ELFMAG	    "\177ELF"
#define SELFMAG	    4
#define ELFCLASS32  1
#define ELFCLASS64  2
#define ELFDATA2LSB 1
#define ELFDATA2MSB 2
#define EV_CURRENT  1
#define ET_REL	    1

/* An OSABI between these belongs to one CPU, and changes its conventions. */
#define ELFOSABI_FIRST_ARCH 64
#define ELFOSABI_STANDALONE 255

#define SHT_NULL	  0U
#define SHT_PROGBITS	  1U
#define SHT_SYMTAB	  2U
#define SHT_STRTAB	  3U
#define SHT_RELA	  4U
#define SHT_NOBITS	  8U
#define SHT_REL		  9U
#define SHT_INIT_ARRAY	  14U
#define SHT_FINI_ARRAY	  15U
#define SHT_PREINIT_ARRAY 16U
#define SHT_GROUP	  17U
#define SHT_SYMTAB_SHNDX  18U
#define SHT_RELR	  19U
#define SHT_CREL	  0x40000014U
#define SHT_LOPROC	  0x70000000U

#define ELF_IS_ARRAY(type) \
	((type) >= SHT_INIT_ARRAY && (type) <= SHT_PREINIT_ARRAY)
#define ELF_IS_RELOC_TABLE(type) \
	((type) == SHT_REL || (type) == SHT_RELA || (type) == SHT_CREL)

#define SHF_WRITE      0x001U
#define SHF_ALLOC      0x002U
#define SHF_EXECINSTR  0x004U
#define SHF_MERGE      0x010U
#define SHF_INFO_LINK  0x040U
#define SHF_LINK_ORDER 0x080U
#define SHF_GROUP      0x200U
#define SHF_TLS	       0x400U
#define SHF_EXCLUDE    0x80000000U
#define SHF_COMPRESSED 0x800U

#define GRP_COMDAT 1U

#define SHN_UNDEF     0U
#define SHN_LORESERVE 0xff00U
#define SHN_HIPROC    0xff1fU
#define SHN_HIOS      0xff3fU
#define SHN_ABS	      0xfff1U
#define SHN_COMMON    0xfff2U
#define SHN_XINDEX    0xffffU

#define ELF_ST_BIND(info)	 ((unsigned)(info) >> 4)
#define ELF_ST_TYPE(info)	 ((unsigned)(info) % 16)
#define ELF_ST_VISIBILITY(other) ((unsigned)(other) % 4)

#define STB_LOCAL      0U
#define STB_GLOBAL     1U
#define STB_WEAK       2U
#define STB_GNU_UNIQUE 10U

#define STT_NOTYPE    0U
#define STT_OBJECT    1U
#define STT_FUNC      2U
#define STT_SECTION   3U
#define STT_FILE      4U
#define STT_TLS	      6U
#define STT_GNU_IFUNC 10U
#define STT_LOPROC    13U

#define STV_DEFAULT  0U
#define STV_INTERNAL 1U
#define STV_HIDDEN   2U

#endif
