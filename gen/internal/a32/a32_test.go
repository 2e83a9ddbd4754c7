package a32

import (
	"encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// checkWithLLVM assembles each text, and compares the result with its word.
func checkWithLLVM(t *testing.T, words []uint32, texts []string) {
	cmd := exec.Command(testutil.Program(t, "llvm-mc"), "-triple=armv7a", "-mattr=+neon", "-show-encoding")
	cmd.Stdin = strings.NewReader(strings.Join(texts, "\n"))
	var complaints strings.Builder
	cmd.Stderr = &complaints
	listing, err := cmd.Output()
	got := regexp.MustCompile(`\[(0x..),(0x..),(0x..),(0x..)\]`).FindAllSubmatch(listing, -1)
	if err != nil || len(got) != len(words) {
		t.Fatalf("%d instructions were assembled as %d: %v\n%.2000s", len(words), len(got), err, &complaints)
	}
	for i, match := range got {
		var b [4]byte
		fmt.Sscan(fmt.Sprintf("%s %s %s %s", match[1], match[2], match[3], match[4]), &b[0], &b[1], &b[2], &b[3])
		if want := binary.LittleEndian.Uint32(b[:]); words[i] != want {
			t.Fatalf("%s is %#08x, not %#08x", texts[i], want, words[i])
		}
	}
}

// candidates returns operands of every kind, in range and out of it.
func candidates() (pool []Operand) {
	for _, d := range []D{0, 5, 10, 15, 16, 29, 31, 32} {
		pool = append(pool, d, Q(d/2), d.Lane(0), d.Lane(1), d.Lane(3), d.Lane(7), d.Lane(8))
	}
	for _, r := range []R{0, 3, 12, SP} {
		pool = append(pool, r, Pair{r, 3}, Pair{5, r}, r.Advance(), r.At(0), r.At(2), r.At(-8), r.At(1020), r.At(1024))
	}
	for _, n := range []Imm{-1, 0, 1, 4, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 0xa5, 0x101, 0x5a00, 0x3ff, 0xc30000, 0x3ffff, 0xfc000000, 0xff00ffff00, 1 << 32} {
		pool = append(pool, n)
	}
	for _, regs := range [][]D{{19}, {6, 7}, {1, 3}, {2, 5}, {8, 9, 10}, {28, 29, 30, 31}, {1, 3, 5, 7}, {3, 4, 5, 6, 7}, {31, 32}} {
		pool = append(pool, List(regs...), AllLanes(regs...), Lanes(0, regs...), Lanes(1, regs...), Lanes(3, regs...), Lanes(7, regs...))
	}
	return pool
}

// Whatever operands a form accepts, it must encode as LLVM does. The first and
// last are each candidate in turn, and those between are random.
func TestEncodingsAgreeWithLLVM(t *testing.T) {
	random, pool := testutil.NewRand(t), candidates()
	var words []uint32
	var texts []string
	for _, e := range encodings {
		for suffix := range strings.SplitSeq(e.types, " ") {
			fields, before := strings.Fields(e.fields), len(words)
			var walk func(operands []Operand)
			walk = func(operands []Operand) {
				partial, taken := e, 0
				partial.fields = strings.Join(fields[:len(operands)+1], " ")
				for _, i := range random.Perm(len(pool)) {
					longer := append(operands, pool[i])
					word, text, ok := partial.encode(suffix, longer)
					if taken += bit(ok); ok && len(longer) == len(fields) {
						words, texts = append(words, word), append(texts, text)
					} else if ok && (taken == 1 || len(operands) == 0) {
						walk(longer)
					}
				}
			}
			if walk(nil); len(words) == before {
				t.Errorf("%s.%s %s accepted no operands", e.mnemonic, suffix, e.fields)
			}
		}
	}
	checkWithLLVM(t, words, texts)
}

func TestEveryWordIsItsComment(t *testing.T) {
	var words []uint32
	var texts []string
	module, line := os.DirFS("../../.."), regexp.MustCompile(`(?m)^\tWORD \$(\w+)(?: // )?(.*)$`)
	err := fs.WalkDir(module, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Name() == "testdata" || entry.Name() == ".git") && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, "_arm.s") {
			return err
		}
		source, err := fs.ReadFile(module, path)
		for _, match := range line.FindAllStringSubmatch(string(source), -1) {
			word, _ := strconv.ParseUint(match[1], 0, 32)
			words, texts = append(words, uint32(word)), append(texts, match[2])
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	checkWithLLVM(t, words, texts)
}

func TestMistakesPanic(t *testing.T) {
	f := NewFile()
	f.Func("plain", 0, "func()")
	testutil.MustPanic(t, "VEOR needs", func() { f.Op("VEOR", Q(0), Q(1), Q(2)) })
	f.Func("kernel", cpu.NEON, "func()")
	testutil.MustPanic(t, "VEOR does not take", func() { f.Op("VEOR", Q(0), D(1), Q(2)) })
	testutil.MustPanic(t, "R10 is reserved", func() { f.Op("VLDR", R(10).At(0), D(0)) })
	testutil.MustPanic(t, "R14 is reserved", func() { f.Op("MOVW", R(0), R(14)) })
	f.Ret()
	testutil.MustPanic(t, "follows the return", func() { f.Op("VEOR", Q(0), Q(1), Q(2)) })
	testutil.MustPanic(t, "follows the return", f.Ret)
}

func TestFunctionText(t *testing.T) {
	f := NewFile()
	f.Func("kernel", cpu.NEON, "func(p []byte, n uint64) (sum uint32)")
	f.Op("VSTR", D(1), f.Local(8))
	f.Op("MOVW", f.Param("p_len"), R(12))
	f.Op("VLD1.8", R(12).Advance(), List(Q(1)))
	f.Op("VBIC", Q(1), Q(2), Q(3))
	f.Op("VLDMIA", R(0).At(0), List(Q(1)))
	f.Op("VSTMIA", List(Q(1)), R(0).At(0))
	f.Op("UMAAL", R(0), R(1), Pair{Hi: 2, Lo: 3})
	f.Op("MOVW", R(3), f.Param("sum"))
	const want = `TEXT ·kernel(SB), NOSPLIT, $8-24
	WORD $0xed8d1b01 // vstr d1, [sp, #4]
	MOVW p_len+4(FP), R12
	WORD $0xf42c2a0d // vld1.8 {d2, d3}, [r12]!
	WORD $0xf2146152 // vbic q3, q2, q1
	WORD $0xec902b04 // vldmia r0, {d2, d3}
	WORD $0xec802b04 // vstmia r0, {d2, d3}
	WORD $0xe0423091 // umaal r3, r2, r1, r0
	MOVW R3, sum+20(FP)
`
	if got := f.Text(); !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s\nwant it to end in\n%s", got, want)
	}
}
