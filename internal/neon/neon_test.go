package neon

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// sample draws words of each row, words one bit away from those, and words of each class.
func sample() (words []uint32) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, r := range rows() {
		for i := range 12 * len(r.ops) * len(r.letters) * len(r.sizes) {
			w := random.Uint32()&^r.fields['0'] | r.fields['1']
			if i%4 != 0 && r.fields['c'] == 0 {
				w &^= 0x11001 & r.fields['.'] // Q registers are even
			}
			words = append(words, w, w^1<<random.IntN(32))
		}
	}
	for _, class := range [][2]uint32{{0xfe000000, 0xf2000000}, {0xffb11011, 0xf3b00000}, {0xffb11011, 0xf3b10000}, {0xff100000, 0xf4000000}, {0x0e000ec0, 0x0c000a00}, {0x0f000e1f, 0x0e000a10}} {
		for range 2000 {
			words = append(words, random.Uint32()&^class[0]|class[1])
		}
	}
	return words
}

// A reading is LLVM's of a word.
type reading struct {
	text      string
	registers int // how many are read, plus how many are written
}

func disassemble(t *testing.T, words []uint32) map[uint32]*reading {
	var input strings.Builder
	for _, w := range words {
		fmt.Fprintf(&input, "[%#x %#x %#x %#x]\n", w&255, w>>8&255, w>>16&255, w>>24)
	}
	cmd := exec.Command(testutil.Program(t, "llvm-mc"), "--disassemble", "-show-inst", "-show-encoding", "-triple=armv8a", "-mattr=+crypto")
	cmd.Stdin = strings.NewReader(input.String())
	out, err := cmd.Output() // it fails if it refuses any word
	all := map[uint32]*reading{}
	var last *reading
	for line := range strings.Lines(string(out)) {
		if text, encoding, ok := strings.Cut(line, "@ encoding: "); ok {
			var b [4]uint32
			fmt.Sscanf(encoding, "[%v,%v,%v,%v]", &b[0], &b[1], &b[2], &b[3])
			last = &reading{text: strings.ToUpper(strings.Join(strings.Fields(text), " "))}
			all[b[0]|b[1]<<8|b[2]<<16|b[3]<<24] = last
		} else if strings.Contains(line, "Reg:") && !strings.Contains(line, "Reg:0>") {
			last.registers++
		}
	}
	if len(all) < len(words)/4 {
		t.Fatalf("llvm-mc read %d words of %d: %v", len(all), len(words), err)
	}
	return all
}

var (
	names       = strings.NewReplacer(" SP", " R13", " LR", " R14", " PC", " R15", "[SP", "[R13", "[LR", "[R14", "[PC", "[R15", ", #-0]", "]")
	number      = regexp.MustCompile(`#(0X\w+|\S+E[-+]\d+)$`)
	wideExtract = regexp.MustCompile(`^VEXT\.(\d+)(.*#)(\d+)`)
	aliases     = map[*regexp.Regexp]string{
		regexp.MustCompile(`^VPUSH(\w*)`):  "VSTMDB$1 R13!,",
		regexp.MustCompile(`^VPOP(\w*)`):   "VLDMIA$1 R13!,",
		regexp.MustCompile(`^VMOVL(\..*)`): "VSHLL$1, #0",
	}
	// inScope matches LLVM's text, and outOfScope then takes away scalar floating point and the rest of ARMv8.
	inScope    = regexp.MustCompile(`^(V|AES|SHA|UMAAL)`)
	outOfScope = regexp.MustCompile(`^(VRINT|VCVT[AMNP]\.|VM..NM|VMRS|VMSR)|\.F64|\.F\d\d S\d`)
)

// normal spells LLVM's text as String does.
func normal(text string) string {
	for alias, meaning := range aliases {
		text = alias.ReplaceAllString(text, meaning)
	}
	if m := wideExtract.FindStringSubmatch(text); m != nil {
		bits, _ := strconv.Atoi(m[1])
		count, _ := strconv.Atoi(m[3])
		return fmt.Sprint("VEXT.8", m[2], count*bits/8)
	}
	return number.ReplaceAllStringFunc(names.Replace(text), func(s string) string {
		v, err := strconv.ParseUint(s[1:], 0, 64)
		if err != nil {
			f, _ := strconv.ParseFloat(s[1:], 32)
			v = uint64(math.Float32bits(float32(f)))
		}
		return fmt.Sprint("#", v)
	})
}

// TestAgainstLLVM compares what each side accepts, and how it reads it. LLVM prints the encoding of
// what it read, so a word that it takes for another counts as refused. It accepts most
// unpredictable words, which TestRefusals covers.
func TestAgainstLLVM(t *testing.T) {
	words := sample()
	readings := disassemble(t, words)
	seen := map[string]bool{}
	for _, w := range words {
		in, err := Decode(w)
		switch theirs := readings[w]; {
		case err != nil:
			if errors.Is(err, ErrUnknown) && theirs != nil && inScope.MatchString(theirs.text) && !outOfScope.MatchString(theirs.text) {
				t.Errorf("%#x is refused, but LLVM reads %s", w, theirs.text)
			}
		case theirs == nil:
			t.Errorf("%#x is %s, but LLVM refuses it", w, in)
		case normal(theirs.text) != in.String():
			t.Errorf("%#x is %s, but LLVM reads %s", w, in, theirs.text)
		case in.Mem == nil && in.Cond == "" && uses(in) != theirs.registers:
			t.Errorf("%#x, %s, reads and writes %d operands, but %d for LLVM", w, in, uses(in), theirs.registers)
		default:
			seen[in.Op+"."+in.Type] = true
		}
	}
	for _, r := range rows() {
		for _, op := range r.ops {
			for _, size := range r.sizes {
				if name := op + "." + r.letters[0] + size; !seen[name] && !strings.Contains(name, "-") {
					t.Errorf("%s was not compared", name)
				}
			}
		}
	}
}

// uses counts operands as LLVM does: a list once, and twice what is both read and written.
func uses(in *Instruction) (n int) {
	for i, o := range in.Args {
		if o.Kind == Immediate || o.Listed && in.Args[i-1].Listed {
			continue
		}
		if n++; o.Written && (o.Read || o.Kind == Lane) {
			n++
		}
	}
	return n
}

func TestEffects(t *testing.T) {
	for _, c := range []struct {
		word          uint32
		text          string
		reads, writes Registers
		mem           *Memory
	}{
		{0xf3a20264, "VMLAL.U32 Q0, D2, D4[1]", Registers{D: 0x17}, Registers{D: 3}, nil},
		{0xee201b10, "VMOV.32 D0[1], R1", Registers{1, 2}, Registers{D: 1}, nil},
		{0xec521b13, "VMOV R1, R2, D3", Registers{D: 8}, Registers{Core: 6}, nil},
		{0xe0410392, "UMAAL R0, R1, R2, R3", Registers{Core: 15}, Registers{Core: 3}, nil},
		{0xf421022d, "VLD1.8 {D0, D1, D2, D3}, [R1:128]!", Registers{}, Registers{D: 15}, &Memory{Base: 1, Bytes: 32, Align: 16, Step: 32}},
		{0xf4a109c2, "VLD2.32 {D0[1], D2[1]}, [R1], R2", Registers{D: 5}, Registers{D: 5}, &Memory{Base: 1, Bytes: 8, Align: 1, Indexed: true, Index: 2}},
		{0xf4a10cad, "VLD1.32 {D0[], D1[]}, [R1]!", Registers{}, Registers{D: 3}, &Memory{Base: 1, Bytes: 4, Align: 1, Step: 4}},
		{0xed2d8b04, "VSTMDB R13!, {D8, D9}", Registers{D: 0x300}, Registers{}, &Memory{Store: true, Base: 13, Offset: -16, Bytes: 16, Align: 4, Step: -16}},
		{0xed511a02, "VLDR S3, [R1, #-8]", Registers{D: 2}, Registers{D: 2}, &Memory{Base: 1, Offset: -8, Bytes: 4, Align: 4}},
	} {
		in, err := Decode(c.word)
		if err != nil {
			t.Errorf("%s: %v", c.text, err)
		} else if in.String() != c.text || in.Reads != c.reads || in.Writes != c.writes || !reflect.DeepEqual(in.Mem, c.mem) {
			t.Errorf("%s: got %s, which reads %x, writes %x and accesses %+v", c.text, in, in.Reads, in.Writes, in.Mem)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, w := range map[string]uint32{
		"VZIP.8 D0, D0": 0xf3b20180, "UMAAL R0, R0, R2, R3": 0xe0400392, "VMOV R1, R1, D3": 0xec511b13,
		"VMOV.32 D0[1], PC": 0xee20fb10, "VLD1.8 {D0}, [PC]": 0xf42f070f, "VLD1.8 {D31, D32}, [R0]": 0xf460fa0f,
		"VTBL.8 D0, {D31, D32}, D0": 0xf3bf0980, "VMOV R0, R1, S31, S32": 0xec510a3f, "VMOV.I32 D0, #0<<8": 0xf2800210,
		"VLDMIA R0, {}": 0xec900b00, "VLDMIA R0, {D0-D16}": 0xec900b22, "VLDMIA PC!, {D0}": 0xecbf0b02,
	} {
		if _, err := Decode(w); !errors.Is(err, ErrUnpredictable) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
