package x86

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/output"
)

// mcdt matches the instructions in Intel's guidance on MXCSR Configuration
// Dependent Timing: the vector integer multiplications, and VPLZCNT. On some
// processors their time depends on their operands unless MXCSR is steadyMXCSR.
var mcdt = regexp.MustCompile(`^V?P(MUL|MADD|DP|LZCNT)`)

// steadyMXCSR is Go's setting with all six exception flags raised. Flags are
// sticky and no caller expects them kept, so it is loaded about once a thread,
// and never restored.
const steadyMXCSR = 0x1fbf

func needsMXCSR(fn *ir.Function) bool {
	return slices.ContainsFunc(fn.Instructions(), func(in *ir.Instruction) bool { return mcdt.MatchString(in.Opcode) })
}

// setMXCSR makes fn start by setting MXCSR, unless the Go variable named exempt
// is true. Each kernel must do so itself: the register belongs to a thread, and
// a goroutine may change threads between calls. gen/prove knows this sequence.
func setMXCSR(fn *ir.Function, exempt string) {
	const done = "mxcsr_done"
	word := operand.Mem{Base: reg.RSP} // the frame holds nothing yet
	fn.LocalSize = max(fn.LocalSize, 8)

	c := build.NewContext()
	c.Function(fn.Name)
	c.Comment("Where it matters, make the time of multiplications independent of their data.")
	c.CMPB(operand.NewDataAddr(operand.Symbol{Name: "·" + exempt}, 0), operand.U8(0))
	c.JNE(operand.LabelRef(done))
	c.STMXCSR(word)
	c.CMPL(word, operand.U32(steadyMXCSR))
	c.JEQ(operand.LabelRef(done))
	c.MOVL(operand.U32(steadyMXCSR), word)
	c.LDMXCSR(word)
	c.LFENCE()
	c.Label(done)
	file, err := c.Result()
	output.Check(err)
	fn.Nodes = append(file.Functions()[0].Nodes, fn.Nodes...)
}

// exemption names the variable that the kernels of an assembly file consult.
// Each file has its own, since assembly cannot spell this module's path.
func exemption(file string) string {
	first, _, _ := strings.Cut(path.Base(file), "_")
	return first + "MXCSRExempt"
}

// writeMXCSRFiles declares that variable, and writes a test of each kernel that
// consults it.
func (f *File) writeMXCSRFiles(file string) {
	cut := strings.LastIndex(file, "_") // before the architecture
	stem, exempt := file[:cut]+"_mxcsr"+strings.TrimSuffix(file[cut:], ".s"), exemption(file)
	start := fmt.Sprintf("//go:build !purego\n\npackage %s\n", path.Base(path.Dir(file)))
	output.WriteGo(stem+".go", fmt.Appendf(nil, `%s
import "github.com/ctcrypto/ctcrypto/internal/cpu"

// %s lets the kernels in %s leave MXCSR alone.
var %[2]s = !cpu.MCDT()
`, start, exempt, path.Base(file)))

	var checks strings.Builder
	for _, name := range f.setMXCSR {
		fmt.Fprintf(&checks, "mxcsr.SetBy(t, %q, %[1]s, %q, &%s)\n", name, f.declared[name], exempt)
	}
	output.WriteGo(stem+"_test.go", fmt.Appendf(nil, `%s
import (
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil/mxcsr"
)

func TestMXCSR_%s(t *testing.T) {
%s}
`, start, path.Base(file[:cut]), &checks))
}
