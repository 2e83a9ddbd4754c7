package main

import (
	"fmt"
	"go/token"
	"maps"
	"path/filepath"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/exact"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/flow"
	"golang.org/x/tools/go/ssa"
)

// columnFiles are RSA's kernel in Go. It is proved with words of 64 bits.
var columnFiles = []string{"columns.go", "unrolled.go"}

// A columnClaim is about a function of (z, x, y, square, m, t) on numbers of n
// words, where t is scratch space and y is x in a square. With R = 2^64n, it says
// that for all x, y and m, if m.inverse·m = -1 modulo 2^64, the function writes
// only t, and calls reduceOnce(z, s, carry, m) once, with some q < R such that
//
//	(s + carry·R)·R = x·y + q·m.
type columnClaim struct {
	function string
	n        int
	square   bool
}

func (c columnClaim) String() string {
	return fmt.Sprintf("%s/%s%d", c.function, map[bool]string{false: "mul", true: "square"}[c.square], c.n)
}

// columnClaims covers each way into the unrolled loop of dot, its second and third
// passes, and the sizes of the assembly.
func columnClaims() (claims []columnClaim) {
	for _, square := range []bool{false, true} {
		claims = append(claims, columnClaim{"montUnrolled", 16, square})
		for _, n := range []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 24, 32, 33, 48, 64} {
			claims = append(claims, columnClaim{"montColumns", n, square})
		}
	}
	return claims
}

var portable64 = flow.Target{Arch: "amd64", Tag: "purego"}

// columnGoals returns a goal for each of columnClaims, and a failure if they leave
// out a function of columnFiles.
func columnGoals(root string) (all, failures []goal) {
	return columnGoalsOf(flow.Source{Root: root, Module: modulePath, Target: portable64})
}

func columnGoalsOf(s flow.Source) (all, failures []goal) {
	p, err := flow.Load(s, bignumRoot)
	if err != nil {
		return nil, []goal{failed(bignumRoot, err)}
	}
	fns, reached := p.Functions(bignumRoot), map[*ssa.Function]bool{}
	for _, c := range columnClaims() {
		all = append(all, goal{fmt.Sprint(bignumRoot, ".", c), func() error { return c.prove(p) }})
		reach(fns[c.function], reached)
	}
	for _, name := range slices.Sorted(maps.Keys(fns)) {
		if fn := fns[name]; !reached[fn] && slices.Contains(columnFiles, filepath.Base(flow.File(fn))) {
			failures = append(failures, failed(bignumRoot+"."+name, fmt.Errorf("no claim: no proved function calls this one")))
		}
	}
	return all, failures
}

// reach adds fn and all that it calls.
func reach(fn *ssa.Function, reached map[*ssa.Function]bool) {
	if fn == nil || reached[fn] {
		return
	}
	reached[fn] = true
	for _, block := range fn.Blocks {
		for _, in := range block.Instrs {
			if call, ok := in.(*ssa.Call); ok {
				reach(call.Call.StaticCallee(), reached)
			}
		}
	}
}

// A wordRun runs Go on the words of the machine exact.
type wordRun struct {
	*flow.Machine
	words *exact.Machine
}

func (r wordRun) word(v flow.Value) *exact.Word {
	r.words.At(r.Pos())
	if c, ok := v.(uint64); ok {
		return r.words.Uint(c)
	}
	w, ok := v.(*exact.Word)
	if !ok {
		r.Fail("not understood: a word is undefined, or comes from an operation that is not modelled")
	}
	return w
}

// frozen returns a slice that may not be written.
func frozen(words []*exact.Word) flow.Slice {
	var cells []flow.Value
	for _, w := range words {
		cells = append(cells, w)
	}
	s := flow.SliceOf(cells...)
	s.Freeze()
	return s
}

// model gives the meaning of products and of additions with a carry.
func (r wordRun) model(bits *ssa.Package) {
	r.Hooks[bits.Func("Add")] = func(in []flow.Value) flow.Value {
		sum, carry := r.words.Add64(r.word(in[0]), r.word(in[1]), r.word(in[2]))
		return []flow.Value{sum, carry}
	}
	r.Hooks[bits.Func("Mul")] = func(in []flow.Value) flow.Value {
		high, low := r.words.Mul64(r.word(in[0]), r.word(in[1]))
		return []flow.Value{high, low}
	}
	r.Operate = func(op token.Token, x, y flow.Value) flow.Value {
		if op != token.MUL {
			return nil
		}
		_, low := r.words.Mul64(r.word(x), r.word(y))
		return low
	}
}

func (c columnClaim) prove(p *flow.Program) error {
	return p.Run(func(m *flow.Machine) {
		if err := exact.Run("", func(words *exact.Machine) { c.run(wordRun{m, words}) }); err != nil {
			panic(err)
		}
	})
}

func (c columnClaim) run(r wordRun) {
	fn := r.Function(bignumRoot, c.function, 7)
	r.At(fn.Pos())
	r.model(fn.Prog.ImportedPackage("math/bits"))
	x, modulus := r.words.Input(c.n), r.words.Input(c.n)
	y, square := x, uint64(1)
	if !c.square {
		y, square = r.words.Input(c.n), 0
	}
	z := flow.SliceOf(make([]flow.Value, c.n)...)
	mType := fn.Params[5].Type()
	m := flow.Unknown(mType)
	r.Store(r.Field(m, mType, "limbs"), uint64(c.n))
	r.Store(r.Field(m, mType, "inverse"), r.words.NegatedInverse(modulus[0]))
	r.Store(r.Field(m, mType, "value"), frozen(modulus).Cells(c.n)...)
	m.Freeze()
	z.Freeze()

	var s []*exact.Word
	r.Hooks[r.Function(bignumRoot, "reduceOnce", 5)] = func(in []flow.Value) flow.Value {
		low, _ := in[2].(flow.Slice)
		subtrahend, _ := in[4].(flow.Slice)
		if s != nil || in[1] != z || low.Len != c.n || subtrahend.Len != c.n || subtrahend.Pointer != r.Field(m, mType, "value") {
			r.Fail("composition: this is not the one call of reduceOnce(z, s, carry, m)")
		}
		for _, v := range append(low.Cells(c.n), in[3]) {
			s = append(s, r.word(v))
		}
		return nil
	}
	r.Call(fn, nil, z, frozen(x), frozen(y), square, m, flow.Unknown(fn.Params[6].Type()))

	r.At(fn.Pos())
	r.words.At(r.Pos())
	if len(r.words.Digits()) != c.n {
		r.Fail("identity: the quotient has %d digits, not %d", len(r.words.Digits()), c.n)
	}
	var product exact.Sum
	product.Add(1, c.n, s...)
	product.AddProduct(-1, x, y)
	product.AddProduct(-1, r.words.Digits(), modulus)
	r.words.Zero(&product, "s·R = x·y + q·m")
}
