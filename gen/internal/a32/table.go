package a32

// An encoding is one form of an instruction, after the A32 encodings in the Arm
// Architecture Reference Manual.
type encoding struct {
	mnemonic string
	types    string // the suffixes that it takes; one that starts with U sets bit 24
	fields   string // its operands in Arm's order: see [instruction.field]
	opcode   uint32 // with the fields zero
	sizeAt   int    // the position of the elements' size, if the fields do not hold it
}

const (
	integers = "I8 I16 I32 I64"
	signs    = "S8 S16 S32 U8 U16 U32"
	sizes    = "8 16 32"
)

var encodings = []encoding{
	{"VAND", "", "Vd Vn Vm", 0xf2000110, 0},
	{"VBIC", "", "Vd Vn Vm", 0xf2100110, 0},
	{"VORR", "", "Vd Vn Vm", 0xf2200110, 0},
	{"VORN", "", "Vd Vn Vm", 0xf2300110, 0},
	{"VEOR", "", "Vd Vn Vm", 0xf3000110, 0},
	{"VBSL", "", "Vd Vn Vm", 0xf3100110, 0},
	{"VBIT", "", "Vd Vn Vm", 0xf3200110, 0},
	{"VBIF", "", "Vd Vn Vm", 0xf3300110, 0},
	{"VMVN", "", "Vd Vm", 0xf3b00580, 0},
	{"VORR", "I32", "Vd byte", 0xf2800110, 0},
	{"VBIC", "I32", "Vd byte", 0xf2800130, 0},

	{"VTST", sizes, "Vd Vn Vm", 0xf2000810, 20},
	{"VCEQ", "I8 I16 I32", "Vd Vn Vm", 0xf3000810, 20},
	{"VCGT", signs, "Vd Vn Vm", 0xf2000300, 20},
	{"VADD", integers, "Vd Vn Vm", 0xf2000800, 20},
	{"VSUB", integers, "Vd Vn Vm", 0xf3000800, 20},
	{"VPADD", "I8 I16 I32", "Dd Dn Dm", 0xf2000b10, 20},
	{"VADDL", signs, "Qd Dn Dm", 0xf2800000, 20},
	{"VADDW", signs, "Qd Qn Dm", 0xf2800100, 20},

	{"VMUL", "I8 I16 I32", "Vd Vn Vm", 0xf2000910, 20},
	{"VMUL", "P8", "Vd Vn Vm", 0xf3000910, 0},
	{"VMULL", "P8", "Qd Dn Dm", 0xf2800e00, 0},
	{"VMULL", signs, "Qd Dn Dm", 0xf2800c00, 20},
	{"VMLAL", signs, "Qd Dn Dm", 0xf2800800, 20},
	{"VMULL", "U32", "Qd Dn factor", 0xf2800a40, 20},
	{"VMLAL", "U32", "Qd Dn factor", 0xf2800240, 20},
	{"UMAAL", "", "pair R0 R8", 0xe0400090, 0},

	{"VSHL", integers, "Vd Vm left", 0xf2800510, 0},
	{"VSHL", signs + " S64 U64", "Vd Vm Vn", 0xf2000400, 20},
	{"VSHR", signs + " S64 U64", "Vd Vm right", 0xf2800010, 0},
	{"VSRA", signs + " S64 U64", "Vd Vm right", 0xf2800110, 0},
	{"VSLI", sizes + " 64", "Vd Vm left", 0xf3800510, 0},
	{"VSRI", sizes + " 64", "Vd Vm right", 0xf3800410, 0},
	{"VSHRN", "I16 I32 I64", "Dd Qm narrow", 0xf2800810, 0},
	{"VSHLL", signs, "Qd Dm widen", 0xf2800a10, 0},
	{"VMOVN", "I16", "Dd Qm", 0xf3b20200, 0},
	{"VMOVN", "I32", "Dd Qm", 0xf3b60200, 0},
	{"VMOVN", "I64", "Dd Qm", 0xf3ba0200, 0},
	{"VMOVL", "S8 U8", "Qd Dm", 0xf2880a10, 0},
	{"VMOVL", "S16 U16", "Qd Dm", 0xf2900a10, 0},
	{"VMOVL", "S32 U32", "Qd Dm", 0xf2a00a10, 0},

	{"VEXT", "8", "Vd Vn Vm position", 0xf2b00000, 0},
	{"VREV64", sizes, "Vd Vm", 0xf3b00000, 18},
	{"VREV32", "8 16", "Vd Vm", 0xf3b00080, 18},
	{"VREV16", "8", "Vd Vm", 0xf3b00100, 18},
	{"VSWP", "", "Vd Vm", 0xf3b20000, 0},
	{"VTRN", sizes, "Vd Vm", 0xf3b20080, 18},
	{"VUZP", "8 16", "Vd Vm", 0xf3b20100, 18},
	{"VZIP", "8 16", "Vd Vm", 0xf3b20180, 18},
	{"VUZP", "32", "Qd Qm", 0xf3b20140, 18}, // on D registers, these two are VTRN.32
	{"VZIP", "32", "Qd Qm", 0xf3b201c0, 18},
	{"VTBL", "8", "Dd table Dm", 0xf3b00800, 0},
	{"VTBX", "8", "Dd table Dm", 0xf3b00840, 0},

	{"VMOV", "", "Vd Vnm", 0xf2200110, 0},
	{"VMOV", integers, "Vd constant", 0xf2800010, 0},
	{"VMVN", "I32", "Vd constant", 0xf2800030, 0},
	{"VMOV", "", "Dm pair", 0xec400b10, 0},
	{"VMOV", "", "pair Dm", 0xec500b10, 0},
	{"VMOV", "32", "word R12", 0xee000b10, 0},
	{"VMOV", "32", "R12 word", 0xee100b10, 0},
	{"VDUP", sizes, "Vd element", 0xf3b00c00, 0},
	{"VDUP", "8", "Dn R12", 0xeec00b10, 0},
	{"VDUP", "8", "Qn R12", 0xeee00b10, 0},
	{"VDUP", "32", "Dn R12", 0xee800b10, 0},
	{"VDUP", "32", "Qn R12", 0xeea00b10, 0},

	{"VLD1", sizes + " 64", "elements cursor", 0xf4200000, 0},
	{"VST1", sizes + " 64", "elements cursor", 0xf4000000, 0},
	{"VLD2", sizes, "elements cursor", 0xf4200000, 0},
	{"VST2", sizes, "elements cursor", 0xf4000000, 0},
	{"VLD4", sizes, "elements cursor", 0xf4200000, 0},
	{"VST4", sizes, "elements cursor", 0xf4000000, 0},
	// These four fault unless the address is on a multiple of 4.
	{"VLDR", "", "Dd offset", 0xed100b00, 0},
	{"VSTR", "", "Dd offset", 0xed000b00, 0},
	{"VLDMIA", "", "base range", 0xec900b00, 0},
	{"VSTMIA", "", "base range", 0xec800b00, 0},
}
