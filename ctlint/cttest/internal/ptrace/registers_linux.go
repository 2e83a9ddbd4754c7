//go:build amd64 || 386

package ptrace

import (
	"encoding/binary"
	"fmt"
	"slices"
	"unsafe"

	"golang.org/x/arch/x86/x86asm"
	"golang.org/x/sys/unix"
)

// address returns the effective address of m. It leaves out the segment's
// base, which is the same in every fork.
func address(m x86asm.Mem, general *[16]uint64) uint64 {
	sum := uint64(int32(m.Disp))
	if n, ok := number(m.Base); ok {
		sum += general[n]
	}
	if n, ok := number(m.Index); ok {
		sum += general[n] * uint64(m.Scale)
	}
	if max(m.Base, m.Index) < x86asm.RAX { // 32-bit addressing
		return uint64(uint32(sum))
	}
	return sum
}

// vector returns the 64-bit words of a vector or mask register.
func (c *child) vector(r x86asm.Reg) ([]uint64, error) {
	// Offsets in the XSAVE area. Intel's leaves 256 bytes for MPX before the
	// AVX-512 state. AMD's does not, and so is shorter.
	const xmm, ymmHigh, intelMasks, amdMasks, intelSize = 160, 576, 1088, 832, 2688
	area := make([]byte, intelSize)
	iov := unix.Iovec{Base: &area[0], Len: intelSize}
	if err := c.transfer(unix.PTRACE_GETREGSET, unix.NT_X86_XSTATE, unsafe.Pointer(&iov)); err != nil {
		return nil, fmt.Errorf("reading %v: %w", r, err)
	}
	masks := intelMasks
	if iov.Len < intelSize {
		masks = amdMasks
	}
	zmmHigh, zmm16 := masks+64, masks+64+512

	var value []byte
	if r >= x86asm.K0 {
		value = area[masks+8*int(r-x86asm.K0):][:8]
	} else {
		n, size := int(r-x86asm.X0)%32, 16<<((r-x86asm.X0)/32)
		if n < 16 {
			value = slices.Concat(area[xmm+16*n:][:16], area[ymmHigh+16*n:][:16], area[zmmHigh+32*n:][:32])[:size]
		} else {
			value = area[zmm16+64*(n-16):][:size]
		}
	}
	var words []uint64
	for word := range slices.Chunk(value, 8) {
		words = append(words, binary.LittleEndian.Uint64(word))
	}
	return words, nil
}
