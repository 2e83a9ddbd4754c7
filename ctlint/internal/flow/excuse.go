package flow

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/model"
)

// assumed returns fn without its leaks if //ct:assume says that it takes constant
// time, or else fn. Secrets still flow through it, and what it marks public stays so.
func (e *engine) assumed(fn *function) *function {
	if fn.body != nil || !e.Marks.IsAssumedConstant(fn.name) {
		return fn
	}
	if fn.constant != nil {
		return fn.constant
	}
	c := *fn
	fn.constant = &c
	if fn.summary != nil {
		s := *fn.summary
		s.Sinks = mapSlice(s.Sinks, func(d summarySink) summarySink {
			d.inside = nil
			d.atCall = slices.DeleteFunc(slices.Clone(d.atCall), func(to *sink.Sink) bool { return to.Leak.Cause.Kind != finding.NotPublic })
			return d
		})
		s.Calls = mapSlice(s.Calls, func(c summaryCall) summaryCall { c.Target.Accepted = true; return c })
		c.summary = &s
	} else {
		c.model = withoutLeaks(fn.model, fn.shape)
	}
	return &c
}

// acceptCall tells importers of the //ct:ignore on a call whose target they choose.
func (e *engine) acceptCall(c summaryCall) summaryCall {
	if ig := e.Marks.Ignored(c.Target.pos, finding.Call); ig != nil && !c.Target.Trusted {
		ig.Used, c.Target.Accepted = true, true
	}
	return c
}

// unknownModel returns the model of a callee that could not be found.
func (t target) unknownModel(s shape) *model.Model {
	if t.Accepted {
		return withoutLeaks(opaque(s, finding.Unresolved), s)
	}
	return opaque(s, finding.Unresolved)
}

// withoutLeaks returns a copy of m that leaks nothing. A model need not say where an
// argument that it leaks goes, so such a one may go anywhere.
func withoutLeaks(m *model.Model, s shape) *model.Model {
	c := *m
	c.Leaks, c.Flows = nil, slices.Clip(m.Flows)
	for _, l := range m.Leaks {
		if slices.ContainsFunc(m.Flows, func(flow model.Flow) bool { return slices.Contains(flow.From, l.Arg) }) {
			continue
		}
		for _, flow := range opaque(s, l.Cause.Kind).Flows {
			if slices.Contains(flow.From, l.Arg) {
				c.Flows = append(c.Flows, model.Flow{To: flow.To, From: []int{l.Arg}})
			}
		}
	}
	return &c
}
