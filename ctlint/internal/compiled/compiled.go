// Package compiled accounts for the instructions that the compiler made of
// operations on secrets.
//
// It looks at each branch, division, table reference and runtime call that is
// not one of the compiler's idioms, and at the line that it came from:
//
//   - If no operation on the line has a secret operand, the instruction goes by
//     public values, lengths and addresses.
//   - If the source check reports a leak there, the instruction is a finding,
//     unless a //ct:ignore accepts that leak.
//   - Otherwise the line computes on secrets, and its conditions, indexes and
//     divisors have been shown to be public. The listing has no columns, so each
//     compiled copy of the line may have as many branches as those explain
//     (source.go), and only runtime calls that ignore the data (symbol.go).
//
// The body of a trusted function is not analysed. Where one is handed a secret,
// and is inlined or a primitive, all of its lines are taken to be of the last kind.
package compiled

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/listing"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/operation"
)

// A Finding is an instruction that nothing public accounts for.
type Finding struct {
	Pos           listing.Pos // of the operation, or of the call if the instruction is in a trusted function
	Message       string
	Package, Func string // where it was compiled
	Inst          *listing.Inst
	Use           operation.Use
}

// A place is a line of source.
type place struct {
	file string
	line int
}

func placeOf(pos listing.Pos) place { return place{filepath.FromSlash(pos.File), pos.Line} }

type checker struct {
	source
	uses  map[place][]operation.Use
	boxes map[place]operation.Use // by the first line of the function

	primitives map[string]*listing.Func
	visited    map[visit]bool
}

type visit struct {
	primitive *listing.Func
	from      place
}

// IsPrimitive reports whether a package of the standard library holds trusted
// functions whose compiled code Check should read even where they are not inlined.
func IsPrimitive(path string) bool {
	switch path {
	case "math/bits", "encoding/binary", "crypto/subtle", "crypto/internal/constanttime", "crypto/internal/fips140/subtle":
		return true
	}
	return false
}

// Check returns the first finding of each hazard on each line of code, and of
// the functions in primitives that it hands a secret to.
func Check(code, primitives []*listing.Package, uses []operation.Use) []Finding {
	c := &checker{source{}, map[place][]operation.Use{}, map[place]operation.Use{}, map[string]*listing.Func{}, map[visit]bool{}}
	for _, p := range primitives {
		for _, fn := range p.Funcs {
			c.primitives[fn.Name] = fn
		}
	}
	for _, u := range uses {
		at := place{u.File, u.Line}
		c.uses[at] = append(c.uses[at], u)
		if u.Kind == operation.Box {
			c.boxes[c.function(at)] = u
		}
	}
	type key struct {
		place
		hazard
	}
	var findings []Finding
	seen := map[key]bool{}
	for _, p := range code {
		for _, fn := range p.Funcs {
			for _, f := range c.account(fn, origin{}) {
				if k := (key{placeOf(f.Pos), hazardOf(f.Inst)}); !seen[k] {
					seen[k] = true
					f.Package = p.Path
					findings = append(findings, f)
				}
			}
		}
	}
	return findings
}

func (c *checker) function(at place) place { return place{at.file, c.line(at.file, at.line).function} }

// A site is one compiled copy of a line.
type site struct {
	place
	call *listing.InlinedCall
}

// An origin is a line, and the operations on secrets that it has.
type origin struct {
	pos    listing.Pos
	uses   []operation.Use
	inside bool // they are a call, and the instruction is in the callee, which was not analysed
}

// account returns the findings in fn. If fn was not analysed, caller is the call that handed it a secret.
func (c *checker) account(fn *listing.Func, caller origin) []Finding {
	var findings []Finding
	branches := map[site]int{}
	for i := range fn.Insts {
		in := &fn.Insts[i]
		h := hazardOf(in)
		var callee *listing.Func
		if in.Kind == listing.Call {
			callee = c.primitives[in.Symbol]
		}
		if h == none && callee == nil {
			continue
		}
		o := caller
		if !o.inside {
			o = c.origin(in, h)
		}
		if callee != nil {
			if !o.inside {
				o = c.handed(in.Pos, in.Symbol)
			}
			if k := (visit{callee, placeOf(o.pos)}); o.inside && !c.visited[k] {
				c.visited[k] = true
				findings = append(findings, c.account(callee, o)...)
			}
			continue
		}
		if len(o.uses) == 0 {
			continue
		}
		l := c.line(in.Pos.File, in.Pos.Line)
		if h == check && !l.refers && !l.divides && !l.shifts {
			h = branch // it can only be a condition, one side of which is sure to panic
		}
		if h == branch {
			s := site{placeOf(in.Pos), in.Inlined}
			l.branches -= branches[s]
			branches[s]++
		}
		if u, why := judge(h, l, o); why != "" {
			message := fmt.Sprintf("the %s `%s` %s", in.Kind, in, why)
			findings = append(findings, Finding{Pos: o.pos, Message: message, Func: fn.Name, Inst: in, Use: u})
		}
	}
	return findings
}

// handed returns the secrets that a call at pos hands to a function that was not analysed.
func (c *checker) handed(pos listing.Pos, callee string) origin {
	o := origin{pos: pos}
	for _, u := range c.uses[placeOf(pos)] {
		if u.Callee != "" && baseName(u.Callee) == baseName(callee) {
			o.uses, o.inside = append(o.uses, u), true
		}
	}
	return o
}

// origin returns the operations on secrets that in may be part of.
func (c *checker) origin(in *listing.Inst, h hazard) origin {
	var outermost origin
	for call := in.Inlined; call != nil; call = call.Parent {
		if o := c.handed(call.Pos, call.Callee); o.inside {
			outermost = o
		}
	}
	if outermost.inside {
		return outermost
	}
	at := placeOf(in.Pos)
	uses := slices.Clip(c.uses[at])
	if h == box && len(c.boxes) > 0 {
		// An implicit conversion has no position of its own in the analysis.
		if u, ok := c.boxes[c.function(at)]; ok {
			uses = append(uses, u)
		}
	}
	if len(uses) > 0 {
		// The source check reports a whole switch at its first line.
		for _, u := range c.uses[place{at.file, c.line(at.file, at.line).header}] {
			if u.Kind == operation.Leak || u.Kind == operation.Accepted {
				uses = append(uses, u)
			}
		}
	}
	return origin{pos: in.Pos, uses: uses}
}

func find(uses []operation.Use, kind operation.Kind) (operation.Use, bool) {
	if i := slices.IndexFunc(uses, func(u operation.Use) bool { return u.Kind == kind }); i >= 0 {
		return uses[i], true
	}
	return operation.Use{}, false
}

// judge returns why an instruction on the line l is a finding, or "" if it is accounted for.
func judge(h hazard, l line, o origin) (operation.Use, string) {
	for _, u := range o.uses {
		if u.Kind == operation.Leak && shows(u.Leak, h) {
			return u, "depends on a secret; cure the leak that the source check reports"
		}
	}
	if slices.ContainsFunc(o.uses, func(u operation.Use) bool { return accepts(u, h) }) {
		return operation.Use{}, ""
	}
	if u, ok := find(o.uses, operation.Box); ok && h == box {
		return u, "converts a secret to an interface, which uses a table for small values; pass a pointer"
	}
	if u, ok := find(o.uses, operation.Stringify); ok && h == stringify {
		return u, "converts secret bytes to a string, which uses a table if there is just one; keep them as bytes"
	}
	var unexplained bool
	switch h {
	case branch:
		unexplained = l.branches < 1
	case division:
		unexplained = !l.divides
	case compare:
		unexplained = !l.compares
	case table:
		// Outside a trusted function, every index has been shown to be public.
		unexplained = o.inside && l.indexes || !o.inside && !l.refers
	case float, unknown:
		unexplained = true
	}
	if u, ok := find(o.uses, operation.Trusted); ok && unexplained && o.inside {
		return u, "is in " + baseName(u.Callee) + ", which is handed a secret, and nothing in its source explains it"
	}
	if u, ok := find(o.uses, operation.Compute); ok && unexplained {
		return u, "is on a line that computes on a secret, and nothing public there explains it; " +
			"give any public part a line of its own, or compute another way"
	}
	return operation.Use{}, ""
}

// accepts reports whether u is a leak that a //ct:ignore covers, and explains a hazard.
// Only a call or a comparison answers for the conversion of its operands.
func accepts(u operation.Use, h hazard) bool {
	converts := u.Leak.Rule() == finding.Call || u.Leak.Rule() == finding.Compare
	return u.Kind == operation.Accepted && shows(u.Leak, h) && (converts || h != box && h != stringify)
}

// shows reports whether a leak in the source can compile to a hazard.
func shows(leak finding.Kind, h hazard) bool {
	switch leak {
	case finding.Condition, finding.MinMax:
		return h != check && h != table
	case finding.Element, finding.Bound, finding.Address:
		return h == check || h == table
	}
	return true
}
