package limbgo

import (
	"fmt"
	"log"
	"math/big"
	"regexp"
	"slices"
	"strings"
)

// A Word is a Go operand of an unsigned type, with its largest value.
type Word struct {
	text     string
	size     int // of its type, in bits
	max      uint64
	constant bool // its value is max
}

var zero = constant(0)

// constant returns x as an operand of any size.
func constant(x uint64) Word {
	if x < 100 {
		return Word{text: fmt.Sprint(x), max: x, constant: true}
	}
	return Word{text: fmt.Sprintf("%#x", x), max: x, constant: true}
}

// constants returns the number with the words xs.
func constants(xs []uint64) []Word {
	words := make([]Word, len(xs))
	for i, x := range xs {
		words[i] = constant(x)
	}
	return words
}

func (x Word) String() string { return x.text }
func (x Word) isZero() bool   { return x == zero }
func (x Word) big() *big.Int  { return new(big.Int).SetUint64(x.max) }

// to converts x to a type of the given size, truncating it.
func (x Word) to(size int) Word {
	if x.constant || x.size == size {
		return x
	}
	return Word{text: fmt.Sprintf("uint%d(%s)", size, x), size: size, max: min(x.max, ones(size))}
}

// at returns word i of a number, which is zero beyond its end.
func at(x []Word, i int) Word {
	if i < len(x) {
		return x[i]
	}
	return zero
}

// ones returns 2^k - 1, for k up to 64.
func ones(k int) uint64 { return 1<<k - 1 }

// A Block is the body of a function being written.
type Block struct {
	*File
	statements []statement
	variables  int
	parked     int // words of the local array t
}

// A statement assigns expr to new variables or to a word of t. With neither,
// expr is a comment.
type statement struct {
	names []string
	expr  string
}

// note adds a comment.
func (b *Block) note(format string, args ...any) {
	b.statements = append(b.statements, statement{expr: fmt.Sprintf(format, args...)})
}

func (b *Block) fresh(size int, max uint64) Word {
	b.variables++
	return Word{text: fmt.Sprint("x", b.variables), size: size, max: max}
}

// let names an expression, or finds the name that it already has.
func (b *Block) let(size int, max uint64, format string, args ...any) Word {
	expr := fmt.Sprintf(format, args...)
	for _, s := range b.statements {
		if s.expr == expr {
			return Word{text: s.names[0], size: size, max: max}
		}
	}
	x := b.fresh(size, max)
	b.statements = append(b.statements, statement{[]string{x.text}, expr})
	return x
}

// let2 names the two results of a function of math/bits.
func (b *Block) let2(size int, max0, max1 uint64, format string, args ...any) (Word, Word) {
	x, y := b.fresh(size, max0), b.fresh(size, max1)
	b.statements = append(b.statements, statement{[]string{x.text, y.text}, fmt.Sprintf(format, args...)})
	return x, y
}

// Load reads an element whose limb i is at most bound(size, i), or anything
// if bound is nil.
func (b *Block) Load(param string, bound func(size, i int) uint64) []Word {
	x := make([]Word, b.n)
	for i := range x {
		x[i] = Word{text: fmt.Sprint(param, i), size: b.size, max: ones(b.size)}
		if bound != nil {
			x[i].max = bound(b.size, i)
		}
		b.statements = append(b.statements, statement{[]string{x[i].text}, fmt.Sprintf("%s[%d]", param, i)})
	}
	return x
}

// InMemory is Load for an element that is read anew at each use.
func (b *Block) InMemory(param string, bound func(size, i int) uint64) []Word {
	x := b.Load(param, bound)
	for i := range x {
		x[i].text = fmt.Sprintf("%s[%d]", param, i)
	}
	return x
}

// park stores x in word i of a local array, and returns it as read from there.
//
// The compiler starts every multiplication whose operands are ready before any
// carry chain, and spills the products. It does not move a load above a store,
// so parking a sum holds back the products whose operands are read after it.
// With 32-bit limbs there are no carry chains, and nothing is parked.
func (b *Block) park(i int, x Word) Word {
	if b.size == 32 {
		return x
	}
	slot := fmt.Sprintf("t[%d]", i)
	b.parked = max(b.parked, i+1)
	b.statements = append(b.statements, statement{[]string{slot}, x.text})
	x.text = slot
	return x
}

var (
	identifier = regexp.MustCompile(`\w+`)
	temporary  = regexp.MustCompile(`\bx\d+\b`)
)

// finish returns the statements that the results depend on, and their stores
// to out.
func (b *Block) finish(results []Word) string {
	var lines []string // last first
	live := map[string]bool{}
	keep := func(line, expr string) {
		lines = append(lines, line+expr+"\n")
		for _, name := range identifier.FindAllString(expr, -1) {
			live[name] = true
		}
	}
	for i, x := range slices.Backward(results) {
		keep(fmt.Sprintf("out[%d] = ", i), x.text)
	}
	for _, s := range slices.Backward(b.statements) {
		if s.names != nil && strings.HasPrefix(s.names[0], "t[") {
			keep(s.names[0]+" = ", s.expr)
			continue
		}
		used := false
		for i, name := range s.names {
			used = used || live[name]
			if !live[name] {
				s.names[i] = "_"
			}
		}
		if used {
			keep(strings.Join(s.names, ", ")+" := ", s.expr)
		} else if s.names == nil {
			lines = append(lines, "\n"+comment(s.expr))
		}
	}
	if b.parked > 0 {
		lines = append(lines, fmt.Sprintf("var t [%d]uint64 // storing to it keeps the products in order, and in registers\n", b.parked))
	}
	slices.Reverse(lines)
	renamed := map[string]string{}
	return temporary.ReplaceAllStringFunc(strings.Join(lines, ""), func(name string) string {
		if renamed[name] == "" {
			renamed[name] = fmt.Sprint("x", len(renamed)+1)
		}
		return renamed[name]
	})
}

// fit returns a bound as a word of the given size, and exits if it is too large.
func (b *Block) fit(size int, max *big.Int) uint64 {
	if max.BitLen() > size {
		log.Fatalf("%s: the layout overflows a %d-bit word", b.Name, size)
	}
	return max.Uint64()
}
