package runner

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// Subroutines returns those that k calls.
func Subroutines(k *machine.Kernel) (all []*asmparse.Func) {
	for _, in := range k.Text.Instrs {
		if in.Op == "CALL" || in.Op == "BL" {
			number(&all, k.Subroutines[in.Args[0].(asmparse.Mem).Sym])
		}
	}
	return all
}

// A fault changes the first group of a match of its pattern. It may leave it as it is.
type fault struct {
	name    string
	pattern *regexp.Regexp
	change  func(rng *rand.Rand, text string) string
}

var faults = []fault{
	{"a dropped instruction", regexp.MustCompile(`^\t(.*)`), func(*rand.Rand, string) string { return "" }},
	{"a dropped carry", regexp.MustCompile(`^\t(AD[CO]X?[QLS]?|SB[BC][QLS]?|ADDS|SUBS)\b`), oneOf(
		"ADCQ ADDQ", "ADCXQ ADDQ", "ADOXQ ADCXQ", "ADCL ADDL", "SBBQ SUBQ", "SBBL SUBL", "ADC ADCS ADDS ADD", "SBC SBCS SUBS SUB")},
	{"a changed condition", regexp.MustCompile(`(?:^\t(?:J|B|CMOVQ)|^\tC\w+ |^\t[CT]B)(EQ|NE|N?Z|[LG][TE]|C[CS]|H[IS]|L[OS]|MI|PL|[ABLG]E?)[ ,]`), oneOf(
		"Z NZ", "EQ NE LE GE", "LT LE GT GE", "L LE G GE", "CS LS HI CC", "LO LS HI HS", "B BE A AE", "MI PL")},
	{"a changed immediate", regexp.MustCompile(`^\t[^W].*?\$[+-]?(\w+)`), flipBit},
	{"a changed shift", regexp.MustCompile(`(?:<<|>>|->|@>|\[|^\tV?P?(?:S[HLRA][LRA]|RO[LR]|[LA]S[LR]|[US]SHR|S[LR]I)\w* +\$)(\d\w*)`), step(1)},
	{"a changed offset", regexp.MustCompile(`[ ,]([+-]?\d*)\((?:R\w+|[A-D]X|[SD]I|[BS]P)\)`), step(1, 4, 8, 16, 32, 64)},
	{"a wrong register", regexp.MustCompile(`[ (\[]([XYZKVFR]\d+|[A-D]X|[SD]I)\b`), wrongRegister},
	{"swapped operands", regexp.MustCompile(`[ (]([A-Z][\w.]+, [A-Z][\w.]+)`), func(_ *rand.Rand, text string) string {
		a, b, _ := strings.Cut(text, ", ")
		return b + ", " + a
	}},
	{"a wrong bit in a constant", regexp.MustCompile(`^(?:DATA .*|\tWORD +)\$(\w+)`), flipBit},
}

// armFaults are for 32-bit ARM, where a vector instruction is a WORD and any other may have a condition.
var armFaults = []fault{
	{"a dropped word", regexp.MustCompile(`^\t(WORD.*)`), func(*rand.Rand, string) string { return "" }},
	{"a wrong register in a word", regexp.MustCompile(`^\tWORD +\$(\w+)`), func(rng *rand.Rand, text string) string {
		x, _ := strconv.ParseUint(text, 0, 32)
		return fmt.Sprintf("%#x", x^1<<([]int{0, 12, 16}[rng.IntN(3)]+rng.IntN(4)))
	}},
	{"a changed shift in a word", regexp.MustCompile(`^\tWORD +\$(0xf[23][89a-f]\w{3}[13579bdf]\w)`), step(1 << 16)},
	{"a changed suffix", regexp.MustCompile(`^\t[\w.]+(\.\w+) `), oneOf(".S .AL", ".P .W", ".EQ .NE", ".LT .LE .GT .GE", ".LO .LS .HI .HS .CC .CS")},
}

// oneOf changes a word to another of its group.
func oneOf(groups ...string) func(*rand.Rand, string) string {
	return func(rng *rand.Rand, text string) string {
		choices := []string{text}
		for _, group := range groups {
			if words := strings.Fields(group); slices.Contains(words, text) {
				choices = append(choices, words...)
			}
		}
		return choices[rng.IntN(len(choices))]
	}
}

func flipBit(rng *rand.Rand, text string) string {
	x, err := strconv.ParseUint(text, 0, 64)
	if err != nil {
		return text
	}
	return fmt.Sprintf("%#x", x^1<<rng.IntN(min(64, bits.Len64(x)+1)))
}

func step(sizes ...int64) func(*rand.Rand, string) string {
	return func(rng *rand.Rand, text string) string {
		x, _ := strconv.ParseInt(text, 0, 64)
		return fmt.Sprint(x + sizes[rng.IntN(len(sizes))]*(2*rng.Int64N(2)-1))
	}
}

func wrongRegister(rng *rand.Rand, text string) string {
	if n, err := strconv.Atoi(text[1:]); err == nil {
		return fmt.Sprint(text[:1], n^1<<rng.IntN(3))
	}
	return oneOf("AX BX CX DX SI DI")(rng, text)
}

// A Mutator plants faults in one kernel, its subroutines and its constants.
type Mutator struct {
	lines  []string // of a file with no other kernel
	places []int
	faults []fault
}

// NewMutator returns one for k.
func NewMutator(k *machine.Kernel) *Mutator {
	m := &Mutator{lines: only(map[*machine.Kernel]string{k: k.Name}), faults: faults}
	if k.Arch.Name == "arm" {
		m.faults = slices.Concat(faults, armFaults)
	}
	instructions, tables := slices.Clip(k.Text.Instrs[k.Start:]), map[string]bool{}
	for _, f := range Subroutines(k) {
		instructions = append(instructions, f.Instrs...)
	}
	for _, in := range instructions {
		if in.Op != "PCALIGN" {
			m.places = append(m.places, in.Pos.Line-1)
		}
		for _, operand := range in.Args {
			if address, ok := operand.(asmparse.Addr); ok {
				operand = address.Mem
			}
			if mem, ok := operand.(asmparse.Mem); ok && mem.Sym.Static {
				tables["DATA "+mem.Sym.Name] = true
			}
		}
	}
	for i, line := range m.lines {
		if start, _, _ := strings.Cut(line, "<>"); tables[start] {
			m.places = append(m.places, i)
		}
	}
	return m
}

// Mutate returns the text of a file with one fault, which it describes. Each kind of fault that
// the kernel can have is as likely as another. The text may not assemble.
func (m *Mutator) Mutate(rng *rand.Rand) (text, description string) {
	for {
		f := m.faults[rng.IntN(len(m.faults))]
		for _, place := range rng.Perm(len(m.places)) {
			i := m.places[place]
			line, _, _ := strings.Cut(m.lines[i], "//")
			matches := f.pattern.FindAllStringSubmatchIndex(line, -1)
			if matches == nil {
				continue
			}
			at := matches[rng.IntN(len(matches))]
			if changed := line[:at[2]] + f.change(rng, line[at[2]:at[3]]) + line[at[3]:]; changed != line {
				lines := slices.Clone(m.lines)
				lines[i] = changed
				return strings.Join(lines, "\n"), fmt.Sprintf("line %d, %s: %q for %q", i+1, f.name, tidy(changed), tidy(line))
			}
		}
	}
}

func tidy(line string) string { return strings.Join(strings.Fields(line), " ") }
