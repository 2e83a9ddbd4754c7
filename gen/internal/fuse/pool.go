package fuse

import "slices"

// A Pool is the registers that an operation has yet to use, in the order in
// which it will take them.
type Pool[R any] []R

// Take removes the next register.
func (p *Pool[R]) Take() R { return p.TakeN(1)[0] }

// TakeN removes the next n registers.
func (p *Pool[R]) TakeN(n int) (taken []R) {
	if n > len(*p) {
		panic("fuse: an operation has too few registers")
	}
	taken, *p = (*p)[:n:n], (*p)[n:]
	return taken
}

// ReuseFirst frees a register, to be taken before any other.
func (p *Pool[R]) ReuseFirst(r R) { *p = slices.Insert(*p, 0, r) }

// ReuseLast frees registers, to be taken after all others.
func (p *Pool[R]) ReuseLast(registers ...R) { *p = append(*p, registers...) }
