package flow

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/annotation"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/model"
)

// conservativeModel returns the model of a function that is too complex at any precision. A
// marked secret that reaches it is a finding, and so is one that it may find by itself.
// Either is followed no further, since all that came of it would be guesses.
func (e *engine) conservativeModel(fn *function) *model.Model {
	cause := finding.Cause{Kind: finding.TooComplex, Name: fn.name}
	s := &scan{engine: e, seen: map[*function]bool{}}
	s.function(fn)

	m := opaque(fn.shape, cause.Kind)
	m.Retains = true
	for i, v := range s.globals {
		m.Parts = append(m.Parts, model.Part{Global: v})
		m.Leaks = append(m.Leaks, model.Leak{Arg: fn.shape.Params + i, Cause: cause})
	}
	for i := range m.Leaks {
		m.Leaks[i].Pos = fn.position()
	}
	guesses := m.Flows
	m.Flows = nil
	if s.random { // a secret only to strict importers, which would otherwise hear nothing
		for _, flow := range guesses {
			m.Flows = append(m.Flows, model.Flow{To: flow.To, Secret: model.Entropy})
		}
	}
	if fn.losesSecret = s.secret && !fn.isVarTime(); fn.losesSecret {
		e.Findings = append(e.Findings, finding.Finding{Pos: e.somewhere(fn.body.Pos()), Cause: cause})
	}
	return m
}

// noteLoss passes on that a callee loses track of a marked secret. Another package's
// finding is not shown, so the call gets one.
func (f *frame) noteLoss(c *call, callee *function) {
	if callee.body != nil {
		f.losesSecret = true
		return
	}
	secret := f.e.Secret(taint.Marked, nil, finding.Step{Kind: finding.Origin, Name: "a value inside " + callee.name, Pos: c.pos})
	f.demand(secret, c.pos, finding.Cause{Kind: finding.TooComplex, Name: callee.name})
}

// havoc adds to the model of an abandoned function what it may get from its
// environment, and from calling the functions passed to it.
func (f *frame) havoc(args []taint.Value) {
	f.shared, f.losesSecret = true, f.fn.losesSecret
	data := f.Deep(f.env)
	for i, v := range directive.Params(f.fn.body.Signature) {
		if sig, ok := v.Type().Underlying().(*types.Signature); ok {
			out := f.alloc(v, nil)
			f.dispatch(f.site(siteKey{top: v}, target{Shape: shapeOf(sig), Trusted: true}, args[i], nil, out))
			data = data.Union(f.Deep(out))
		}
	}
	cause := finding.Cause{Kind: finding.TooComplex, Name: f.fn.name}
	f.use(data, sink.Edge{Pos: f.fn.position(), To: f.e.Leaf(cause, true)})
}

// A scan finds, without following any data, what a function and those that it
// mentions can get at other than through their arguments.
type scan struct {
	*engine
	seen    map[*function]bool
	globals []*types.Var
	secret  bool // a marked one
	random  bool
}

func (s *scan) function(fn *function) {
	if fn == nil || s.seen[fn] {
		return
	}
	s.seen[fn] = true
	if fn.marks != nil && slices.Contains(slices.Concat(fn.marks.Params, fn.marks.Results), directive.Secret) {
		s.secret = true
	}
	if fn.body == nil || fn.body.Blocks == nil {
		s.outputs(fn)
		return
	}
	var operands []*ssa.Value
	for _, b := range fn.body.Blocks {
		for _, in := range b.Instrs {
			s.instr(in)
			operands = in.Operands(operands[:0])
			for _, v := range operands {
				if *v != nil {
					s.operand(*v)
				}
			}
		}
	}
}

// outputs notes the secrets that a function with no Go body here hands out.
func (s *scan) outputs(fn *function) {
	note := func(g taint.Class) {
		s.random = s.random || g == taint.Assumed
		s.secret = s.secret || g == taint.Marked || g == taint.Assumed && s.Marks.Strict
	}
	if fn.summary != nil {
		s.secret = s.secret || fn.summary.LosesSecret
		for _, src := range fn.summary.Sources {
			note(src.Class)
		}
	} else if fn.model != nil {
		for _, flow := range fn.model.Flows {
			if flow.Secret != model.NoSecret {
				note(classes[flow.Secret])
			}
		}
	}
}

func (s *scan) instr(in ssa.Instruction) {
	switch in := in.(type) {
	case *ssa.Alloc:
		s.mark(s.LocalMark(in))
	case *ssa.FieldAddr:
		s.mark(s.VarMark(typeset.FieldOf(in)))
	case *ssa.MakeInterface:
		typ := s.TypeName(in.X.Type())
		for sel := range s.Program.Prog.MethodSets.MethodSet(in.X.Type()).Methods() {
			s.function(s.method(typ, sel.Obj().Id()))
		}
	case ssa.CallInstruction:
		if c := in.Common(); c.IsInvoke() {
			s.function(s.interfaceMethod(c.Value.Type(), c.Method))
		}
	}
}

func (s *scan) operand(v ssa.Value) {
	s.mark(s.TypeMark(v.Type()))
	for _, path := range s.SecretPaths(v.Type(), 2) {
		s.mark(annotation.Declaration{Mark: directive.Secret, Obj: path.Obj})
	}
	if m, ok := s.Program.Marker(v); ok && m.Var != nil {
		s.mark(s.VarMark(m.Var))
	}
	switch v := v.(type) {
	case *ssa.Function:
		s.function(s.engine.function(v))
	case *ssa.Global:
		if obj, ok := v.Object().(*types.Var); ok && !slices.Contains(s.globals, obj) {
			s.globals = append(s.globals, obj)
			s.mark(s.VarMark(obj))
		}
	}
}

func (s *scan) mark(m annotation.Declaration) {
	s.secret = s.secret || m.Mark == directive.Secret && !s.isOnlyKnown(m.Obj)
}
