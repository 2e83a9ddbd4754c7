package a32

// An encoding is one form of an instruction, after the A32 encodings in the Arm
// Architecture Reference Manual.
type encoding struct {
	mnemonic string
	types    string // the suffixes that it takes
	fields   string // its operands in Arm's order: see [instruction.field]
	opcode   uint32 // with the fields zero
	sizeAt   int    // the position of the elements' size, if the fields do not hold it
}

const (
	integers = "I8 I16 I32 I64"
	unsigned = "U8 U16 U32"
	sizes    = "8 16 32"
)

var encodings = []encoding{
	{"VAND", "", "Vd Vn Vm", 0xf2000110, 0},
	{"VBIC", "", "Vd Vn Vm", 0xf2100110, 0},
	{"VORR", "", "Vd Vn Vm", 0xf2200110, 0},
	{"VEOR", "", "Vd Vn Vm", 0xf3000110, 0},
	{"VORR", "I32", "Vd constant", 0xf2800110, 0},
	{"VBIC", "I32", "Vd constant", 0xf2800130, 0},

	{"VADD", integers, "Vd Vn Vm", 0xf2000800, 20},
	{"VADDW", unsigned, "Qd Qn Dm", 0xf3800100, 20},
	{"VMUL", "I8 I16 I32", "Vd Vn Vm", 0xf2000910, 20},
	{"VMULL", "P8", "Qd Dn Dm", 0xf2800e00, 0},
	{"VMULL", unsigned, "Qd Dn Dm", 0xf3800c00, 20},
	{"VMLAL", unsigned, "Qd Dn Dm", 0xf3800800, 20},
	{"VMULL", "U32", "Qd Dn factor", 0xf3800a40, 20},
	{"VMLAL", "U32", "Qd Dn factor", 0xf3800240, 20},
	{"UMAAL", "", "pair R0 R8", 0xe0400090, 0},

	{"VSHL", integers, "Vd Vm left", 0xf2800510, 0},
	{"VSHR", unsigned + " U64", "Vd Vm right", 0xf3800010, 0},
	{"VSRA", unsigned + " U64", "Vd Vm right", 0xf3800110, 0},
	{"VSLI", sizes + " 64", "Vd Vm left", 0xf3800510, 0},
	{"VSRI", sizes + " 64", "Vd Vm right", 0xf3800410, 0},

	{"VMOVN", "I64", "Dd Qm", 0xf3ba0200, 0},
	{"VEXT", "8", "Vd Vn Vm position", 0xf2b00000, 0},
	{"VREV64", sizes, "Vd Vm", 0xf3b00000, 18},
	{"VREV32", "8 16", "Vd Vm", 0xf3b00080, 18},
	{"VUZP", "8 16", "Vd Vm", 0xf3b20100, 18},
	{"VTBL", "8", "Dd table Dm", 0xf3b00800, 0},

	{"VMOV", "", "Vd Vnm", 0xf2200110, 0},
	{"VMOV", "I8 I32 I64", "Vd constant", 0xf2800010, 0},
	{"VMOV", "32", "word R12", 0xee000b10, 0},
	{"VDUP", sizes, "Vd element", 0xf3b00c00, 0},

	{"VLD1", sizes, "elements cursor", 0xf4200000, 0},
	{"VST1", sizes, "elements cursor", 0xf4000000, 0},
	{"VLD4", sizes, "elements cursor", 0xf4200000, 0},
	{"VST4", sizes, "elements cursor", 0xf4000000, 0},
	// These four fault unless the address is on a multiple of 4.
	{"VLDR", "", "Dd offset", 0xed100b00, 0},
	{"VSTR", "", "Dd offset", 0xed000b00, 0},
	{"VLDMIA", "", "base range", 0xec900b00, 0},
	{"VSTMIA", "", "base range", 0xec800b00, 0},
}
