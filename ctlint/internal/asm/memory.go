package asm

import "github.com/ctcrypto/ctcrypto/ctlint/internal/finding"

// stackRange returns the bytes of the stack that an access at addr may touch. An
// access at an unknown offset is taken to stay on its side of the return address.
func stackRange(addr value, size int64) (start, end int64) {
	start, end = addr.lo, addr.hi+size
	if !addr.exact() {
		if addr.objects&args == 0 && start < 0 {
			end = min(end, 0)
		}
		if addr.objects&locals == 0 && end > 0 {
			start = max(start, 0)
		}
	}
	return start, end
}

// narrow returns the low size bytes of v. A whole word may be a pointer.
func (a *tracer) narrow(v value, size int64) value {
	if size == a.pkg.arch.Word {
		size = 8
	}
	return v.narrow(size)
}

func (a *tracer) load(s *state, addr value, size int64) value {
	a.leak(finding.Address, addr.taint)
	v := unset
	// also adds a piece of memory, which may be the whole of what is read.
	also := func(w value, whole bool) {
		if whole {
			v = v.join(w)
		} else {
			v = v.mix(w)
		}
	}
	if addr.objects == 0 || addr.objects&wild != 0 {
		also(value{taint: everything, objects: wild}, false)
	}
	if addr.objects&(locals|args) != 0 {
		also(s.stack.load(stackRange(addr, size)), addr.exact())
	}
	for i := range (addr.objects >> firstObject << firstObject).all {
		o := a.objects[i]
		if o.table != 0 {
			also(value{objects: o.table}, false)
		}
		for c, whole := range o.touched(addr.span, size) {
			also(a.content(c), whole)
		}
	}
	if v.unset || addr.objects&private != 0 {
		also(number(0), false)
	}
	if addr.taint != 0 {
		v.taint, v.lowTaint = v.taint|addr.taint, v.lowTaint|addr.taint
	}
	return a.narrow(v, size)
}

// store writes v at addr. If sure, it writes every one of the size bytes.
func (a *tracer) store(s *state, addr, v value, size int64, sure bool) {
	a.leak(finding.Address, addr.taint)
	v = a.narrow(v, size)
	if addr.objects == 0 || addr.objects&(wild|private|callers) != 0 {
		a.leak(finding.StrayStore, v.taint|a.behind(v.objects))
	}
	if addr.objects&(locals|args) != 0 {
		start, end := stackRange(addr, size)
		if sure && addr.exact() && addr.objects&^(locals|args) == 0 {
			s.stack.store(start, end, v)
		} else {
			a.steps += len(s.stack)
			s.stack = s.stack.merge(stack{{start, end, v.blurred()}}, value.join)
		}
	}
	for i := range (addr.objects >> firstObject << firstObject).all {
		o := a.objects[i]
		if o.table != 0 {
			a.leak(finding.StrayStore, v.taint|a.behind(v.objects))
		}
		for c := range o.touched(addr.span, size) {
			a.write(c, v, addr.exact())
		}
	}
}

// write records that v is stored in c, or if not sure, that it may be.
func (a *tracer) write(c *cell, v value, sure bool) {
	if sure {
		a.keepPublic(c, v)
	}
	taint := v.taint
	if c.role == address || c.role == untyped {
		if v.objects&^a.repointed[c] != 0 {
			a.repointed[c] |= v.objects
			a.stale = true
		}
		taint |= a.behind(v.objects)
	}
	if taint != 0 {
		a.written[c] |= taint
	}
}

// keepPublic reports a secret that becomes a pointer or a length, since Go code
// is free to leak those.
func (a *tracer) keepPublic(c *cell, v value) {
	switch c.role {
	case address:
		a.leak(finding.Address, v.taint)
	case length:
		a.leak(finding.Bound, v.taint)
	}
}

// behind returns the sources that can be read through pointers into objects.
func (a *tracer) behind(objects set) (sources set) {
	if objects&(wild|locals|args) != 0 {
		sources = everything
	}
	for i := range (objects >> firstObject << firstObject).all {
		if o := a.objects[i]; o.table != 0 {
			sources |= everything
		} else {
			sources |= a.source(o.place)
		}
	}
	return sources
}
