package main

// A port is a GOARCH whose instructions all have 32 bits.
type port struct {
	arch, emulator string

	isBranch     func(w uint32) bool  // whether it may lead anywhere but to the next instruction
	displacement func(w uint32) int64 // how many instructions away a direct branch leads, or 0
}

// A target is a port, and the cores on which to compare.
type target struct {
	port
	godebug string // the features that are off, for both sides
	cores   []core
}

// A core is a model of llvm-mca's, and an emulated processor with its extensions.
// Where there is no model, instructions are counted.
type core struct{ model, emulated string }

var targets = map[string]target{
	"arm64":       {arm64, "", []core{{"neoverse-n1", "neoverse-n1"}, {"neoverse-v2", "max,sve=off"}}},
	"arm64-noaes": {arm64, "cpu.aes=off,cpu.pmull=off", []core{{"cortex-a53", "cortex-a53"}, {"cortex-a72", "cortex-a72"}}},
	"arm":         {arm, "", []core{{"", "cortex-a7"}}},
}

var arm64 = port{
	arch: "arm64", emulator: "qemu-aarch64",
	// The group of branches and exceptions, less the system instructions.
	isBranch: func(w uint32) bool { return w>>26&7 == 0b101 && w>>22 != 0b1101010100 },
	displacement: func(w uint32) int64 {
		switch {
		case w>>26&0x1f == 0b00101: // B, BL
			return signed(w, 0, 26)
		case w>>25&0x3f == 0b011010, w>>25 == 0b0101010: // CBZ, B.cond
			return signed(w, 5, 19)
		case w>>25&0x3f == 0b011011: // TBZ
			return signed(w, 5, 14)
		}
		return 0
	},
}

var arm = port{
	arch: "arm", emulator: "qemu-arm",
	isBranch: func(w uint32) bool {
		toPC := w>>12&15 == 15
		switch class := w >> 25 & 7; {
		case w>>28 == 15: // NEON and barriers
			return false
		case class == 0b000: // arithmetic, BX and BLX, but no product
			return toPC && w&0xf0 != 0x90
		case class == 0b001: // arithmetic, but no hint
			return toPC && w>>20&0x1b != 0x12
		case class == 0b010, class == 0b011 && w&0x10 == 0: // loads
			return toPC && w>>20&1 == 1
		case class == 0b100: // LDM
			return w>>15&1 == 1 && w>>20&1 == 1
		default: // B, BL, SVC
			return class == 0b101 || w>>24&15 == 15
		}
	},
	displacement: func(w uint32) int64 {
		if w>>25&7 == 0b101 {
			return signed(w, 0, 24) + 2
		}
		return 0
	},
}

// signed returns the field of n bits that starts at bit low.
func signed(w uint32, low, n int) int64 { return int64(int32(w<<(32-low-n)) >> (32 - n)) }
