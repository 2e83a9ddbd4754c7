package asmparse

import (
	"slices"
	"strconv"
	"strings"
)

// An architecture holds the little that the syntax depends on.
type architecture struct {
	arm       bool // arm or arm64
	arm32     bool
	registers map[string]string    // from each spelling to the usual one
	jumps     func(op string) bool // whether a bare name after op is a label
}

var architectures = map[string]*architecture{"386": x86(), "amd64": amd64(), "arm": arm(), "arm64": arm64()}

func amd64() *architecture {
	a := x86()
	a.registers["g"] = "R14"
	return a
}

// x86 has every register of amd64, as the assembler's parser does on 386 too.
func x86() *architecture {
	a := &architecture{registers: map[string]string{}}
	a.add("AX BX CX DX SP BP SI DI AL BL CL DL AH BH CH DH SPB BPB SIB DIB")
	a.add("CS SS DS ES FS GS GDTR IDTR LDTR MSW TASK TLS")
	a.addRange("R", 8, 15, "")
	a.addRange("R", 8, 15, "B")
	for prefix, last := range map[string]int{"X": 31, "Y": 31, "Z": 31, "K": 7, "M": 7, "F": 7, "CR": 15, "DR": 7, "TR": 7} {
		a.addRange(prefix, 0, last, "")
	}
	a.jumps = func(op string) bool {
		return op[0] == 'J' || op == "CALL" || op == "XBEGIN" || strings.HasPrefix(op, "LOOP")
	}
	return a
}

func arm64() *architecture {
	a := &architecture{arm: true, registers: map[string]string{"g": "R28", "LR": "R30", "R18_PLATFORM": "R18"}}
	a.add("ZR RSP SP")
	a.addRange("R", 0, 30, "")
	a.addRange("F", 0, 31, "")
	a.addRange("V", 0, 31, "")
	a.jumps = armJumps("ADR ADRP CBZ CBZW CBNZ CBNZW TBZ TBNZ")
	return a
}

func arm() *architecture {
	a := &architecture{arm: true, arm32: true, registers: map[string]string{"g": "R10"}, jumps: armJumps("BX")}
	a.add("SP")
	a.addRange("R", 0, 15, "")
	a.addRange("F", 0, 15, "")
	return a
}

// armJumps recognises the jumps that arm and arm64 share, and more.
func armJumps(more string) func(op string) bool {
	ops := strings.Fields("B BL JMP CALL BEQ BNE BCS BHS BCC BLO BMI BPL BVS BVC BHI BLS BGE BLT BGT BLE " + more)
	return func(op string) bool { return slices.Contains(ops, op) }
}

func (a *architecture) add(names string) {
	for name := range strings.FieldsSeq(names) {
		a.registers[name] = name
	}
}

func (a *architecture) addRange(prefix string, first, last int, suffix string) {
	for n := first; n <= last; n++ {
		a.add(prefix + strconv.Itoa(n) + suffix)
	}
}

func isPseudo(name string) bool { return name == "SB" || name == "FP" || name == "PC" }

func isExtension(name string) bool {
	switch name {
	case "UXTB", "UXTH", "UXTW", "UXTX", "SXTB", "SXTH", "SXTW", "SXTX":
		return true
	}
	return false
}

// lanes gives, for each arm64 arrangement, how many elements can be selected.
var lanes = map[string]int64{
	"B": 16, "B8": 16, "B16": 16, "H": 8, "H4": 8, "H8": 8,
	"S": 4, "S2": 4, "S4": 4, "D": 2, "D1": 2, "D2": 2, "Q1": 1,
}
