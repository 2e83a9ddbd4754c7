package amd64

import (
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// Architecture386 is the mode with words of 32 bits, with SSE but no AVX.
var Architecture386 = &machine.Architecture{
	Name:          "386",
	WordSize:      4,
	TableAlign:    32,
	General:       strings.Fields("AX BX CX DX SI DI BP"),
	Others:        map[string]int{Carry: 1, Overflow: 1, Less: 1, Result: 32},
	VectorBytes:   16,
	StackPointer:  "SP",
	CallDestroys:  []string{"BX"}, // in a plugin, it gets the address of the linker's table
	FrameDestroys: []string{Carry, Overflow, Less, Result},
	Step:          step386,
}

// step386 allows for position-independent code. There the assembler puts an address
// in CX before any use of a global but LEAL.
func step386(m *machine.Machine) {
	global := func(a asmparse.Operand) bool { mem, _ := a.(asmparse.Mem); return mem.Base == "SB" }
	if m.In.Op == "LEAL" || m.In.Op == "CALL" || !slices.ContainsFunc(m.In.Args, global) {
		step(m)
		return
	}
	for _, a := range m.In.Args {
		if r, _ := a.(asmparse.Reg); r.Name == "CX" || r.Name == "CL" {
			m.Refuse("the use of a global destroys CX")
		}
	}
	step(m)
	m.SetRegister("CX", m.Junk(32))
}
