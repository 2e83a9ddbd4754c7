package sink

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
)

// A Source is a secret and the way that it has come so far.
type Source struct {
	Class taint.Class
	Path  []finding.Step

	byType bool // it is declared on a parameter, field or type, and has not left its function
}

func (s Source) IsByType() bool { return s.byType }
func (s *Source) SetByType()    { s.byType = true }

// BindsAll reports whether s is a secret in packages that are not strict too.
// Those only pass the others on, for the sake of their strict importers.
func (s Source) BindsAll() bool { return s.Class != taint.Assumed }

// maxPath bounds the steps kept on either side of a finding.
const maxPath = 8

type sourceKey struct {
	class  taint.Class
	step   finding.Step
	before *finding.Step // the first step of the path that this one extends
}

// Secret returns a value holding the secret that reaches step after taking the path before.
func (g *Graph) Secret(class taint.Class, before []finding.Step, step finding.Step) taint.Value {
	key := sourceKey{class: class, step: step}
	if len(before) > 0 {
		key.before = &before[0]
	}
	id, ok := g.sourceIDs[key]
	if !ok {
		id = len(g.Sources)
		g.sourceIDs[key] = id
		path := before
		if len(before) == 0 || step.Pos.IsValid() && len(before) < maxPath {
			path = append(slices.Clip(before), step)
		}
		g.Sources = append(g.Sources, Source{Class: class, Path: path})
	}
	return taint.Value{taint.MakeAtom(taint.Secret, class, id)}
}
