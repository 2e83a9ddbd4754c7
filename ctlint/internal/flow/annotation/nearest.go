package annotation

import (
	"go/types"
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
)

// NearestSecret returns the way, through the fewest references, from a value of type t
// to a part that a directive marks secret, or nil. It goes to any depth, and into
// maps and channels.
func (a *Table) NearestSecret(t types.Type) *SecretPath {
	path, ok := a.nearest[t]
	if ok || typeset.IsData(t) {
		return path
	}
	s := search{Table: a, seen: map[types.Type]bool{}, next: []place{{typ: t}}}
	for i := 0; i < len(s.next) && path == nil; i++ {
		path = s.within(s.next[i])
	}
	a.nearest[t] = path
	if path == nil {
		for inner := range s.seen {
			a.nearest[inner] = nil
		}
	}
	return path
}

// References returns the number of pointers, slices, maps and channels on the path.
func (p *SecretPath) References() (n int) {
	for _, s := range p.Steps {
		if s.Op == heap.OpDeref {
			n++
		}
	}
	return n
}

type search struct {
	*Table
	seen map[types.Type]bool
	next []place // behind references
}

// A place is a part of the value that is searched.
type place struct {
	typ   types.Type
	steps []heap.Step
}

func (p place) to(t types.Type, steps ...heap.Step) place {
	return place{t, slices.Concat(p.steps, steps)}
}

// within looks for a secret in p itself, and queues what p refers to.
func (s *search) within(p place) *SecretPath {
	if path, ok := s.nearest[p.typ]; ok && path == nil || s.seen[p.typ] {
		return nil
	}
	s.seen[p.typ] = true
	if m := s.TypeMark(p.typ); m.Mark != directive.None {
		return s.ending(p, m)
	}
	deref := heap.Step{Op: heap.OpDeref}
	switch u := p.typ.Underlying().(type) {
	case *types.Array:
		return s.within(p.to(u.Elem()))
	case *types.Map:
		s.next = append(s.next, p.to(u.Key(), deref, heap.Field(heap.MapKeys)), p.to(u.Elem(), deref, heap.Field(heap.MapValues)))
	case *types.Pointer, *types.Slice, *types.Chan:
		s.next = append(s.next, p.to(typeset.Elem(u), deref))
	case *types.Struct:
		for i := range u.NumFields() {
			var path *SecretPath
			field := p.to(u.Field(i).Type(), heap.Field(i))
			if m := s.VarMark(u.Field(i)); m.Mark != directive.None {
				path = s.ending(field, m)
			} else {
				path = s.within(field)
			}
			if path != nil {
				return path
			}
		}
	}
	return nil
}

// ending returns the path to p if a directive makes m secret.
func (s *search) ending(p place, m Declaration) *SecretPath {
	if s.index.Mark(m.Obj) != directive.Secret {
		return nil
	}
	return &SecretPath{p.steps, m.Obj}
}
