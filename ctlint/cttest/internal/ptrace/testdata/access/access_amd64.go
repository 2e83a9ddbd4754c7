// Package access has one function for each way in which an instruction can
// choose the memory that it touches. Each lets x, from 0 to 3, choose within p.
package access

type Buffer = [1024]byte

func Base(p *Buffer, x uint64)
func Index(p *Buffer, x uint64)
func Store(p *Buffer, x uint64)
func Prefetch(p *Buffer, x uint64)
func Stack(p *Buffer, x uint64)
func AfterMultiply(p *Buffer, x uint64)
func AfterExchange(p *Buffer, x uint64)
func RepeatCount(p *Buffer, x uint64)
func RepeatSource(p *Buffer, x uint64)
func BitOffset(p *Buffer, x uint64)
func Translate(p *Buffer, x uint64)
func ByteMask(p *Buffer, x uint64)
func Carry(p *Buffer, x uint64)
func VectorMask(p *Buffer, x uint64)
func Gather(p *Buffer, x uint64)
func Compressed(p *Buffer, x uint64)
func Mask(p *Buffer, x uint64)
func GatherLow(p *Buffer, x uint64)
func ScatterHigh(p *Buffer, x uint64)

// These use x, but not to choose memory.

func Arithmetic(p *Buffer, x uint64)
func Blend(p *Buffer, x uint64)
