package arm64

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effecttest"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// The tables are checked in a chain. LLVM's disassembler vouches for the classes
// of encodings, and Go's assembler ties each mnemonic to an encoding.

func translate(in *asmparse.Instr) []effect.Step { return effecttest.Translate(Arch, in) }

func TestMnemonicsAgreeWithTheirEncodings(t *testing.T) {
	const name = "testdata/forms.s"
	src, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	f, err := asmparse.Parse(name, src, asmparse.Config{Arch: "arm64"})
	if err != nil {
		t.Fatal(err)
	}
	code := effecttest.Assemble(t, "arm64", name)
	for i, in := range f.Funcs[0].Instrs {
		w := word(binary.LittleEndian.Uint32(code[4*i:]))
		named, decoded := translate(in), translate(effecttest.Word(uint32(w)))
		if effecttest.IsUnknown(named) || effecttest.IsUnknown(decoded) {
			t.Errorf("%s (%#08x) is unknown", in, w)
		} else if access, ok := decodeAccess(w); ok && !slices.Equal(named, decoded) {
			t.Errorf("%s (%#08x) is decoded as %s.%s %v", in, w, access.op, access.suffix, access.args)
		} else if got, want := effecttest.Summarize(named), effecttest.Summarize(decoded); !reflect.DeepEqual(got, want) {
			t.Errorf("%s does %v, but its encoding %#08x does %v", in, got, w, want)
		}
	}
}

func TestClassesAgreeWithLLVM(t *testing.T) {
	if testing.Short() {
		t.Skip("runs llvm-mc")
	}
	testutil.Program(t, "llvm-mc")
	rng := rand.New(rand.NewPCG(1, 2))
	var input bytes.Buffer
	for _, c := range classes {
		for range 150 {
			w := word(rng.Uint32())&^c.mask | c.value
			// Distinct registers show which operand is which, and avoid aliases.
			regs := []int{w.bits(0, 5), w.bits(5, 5), w.bits(10, 5), w.bits(16, 5)}
			slices.Sort(regs)
			if _, known := classify(w); known && c.out != 0 && (regs[3] != 31 || w.bits(10, 5) == 31) && len(slices.Compact(regs)) == 4 && w.bits(0, 4) != w.bits(16, 4) {
				fmt.Fprintf(&input, "[%d %d %d %d]\n", byte(w), byte(w>>8), byte(w>>16), byte(w>>24))
			}
		}
	}
	cmd := exec.Command("llvm-mc", "--disassemble", "-show-inst", "-show-encoding", "-triple=aarch64",
		"-mattr=+v8.6a,+aes,+sha2,+sha3,+sm4,+fullfp16,+fp16fml")
	cmd.Stdin = &input
	out, _ := cmd.Output() // it fails on the unallocated encodings, and goes on
	entry := regexp.MustCompile(`\t(\w+)\t(.*?) *// encoding: \[0x(..),0x(..),0x(..),0x(..)\]\n.*\n((?: +//  <MCOperand.*\n)*)`)
	register := regexp.MustCompile(`\b([xw]|[vqdshb])(\d+)\b`)
	operand := regexp.MustCompile(`Reg:\d+`)
	seen := map[class]bool{}
	failed := map[string]bool{}
	for _, m := range entry.FindAllStringSubmatch(string(out), -1) {
		n, _ := strconv.ParseUint(m[6]+m[5]+m[4]+m[3], 16, 32)
		w, op := word(n), m[1]
		c, _ := classify(w)
		seen[c] = true

		var regs []effect.Loc
		for _, r := range register.FindAllStringSubmatch(m[2], -1) {
			n, _ := strconv.Atoi(r[2])
			if regs = append(regs, v0+effect.Loc(n)); r[1] == "x" || r[1] == "w" {
				regs[len(regs)-1] = r0 + effect.Loc(n)
			}
		}
		dst, want := regs[0], regs[1:]
		if ops := operand.FindAllString(m[7], 2); op == "ccmp" || op == "ccmn" {
			dst, want = nzcv, regs
		} else if len(ops) == 2 && ops[0] == ops[1] || op == "fmov" && strings.Contains(m[2], "], x") {
			want = regs // LLVM repeats a destination that is also read
		}
		slices.Sort(want)
		steps := translate(effecttest.Word(uint32(w)))
		got, written := effecttest.Summarize(steps).Outputs[dst]
		got = slices.DeleteFunc(got, func(l effect.Loc) bool { return l == nzcv })
		floating := op[0] == 'f' && op != "fmov" || strings.Contains(op, "cvt")
		if (!written || floating || !slices.Equal(got, slices.Compact(want))) && !failed[op] {
			failed[op] = true
			t.Errorf("%#08x is %s %s, but its output depends on %v, not %v", w, op, m[2], got, want)
		}
	}
	for _, c := range classes {
		if !seen[c] && c.out != 0 {
			t.Errorf("no instruction of the class %#08x was checked", c.value)
		}
	}
}
