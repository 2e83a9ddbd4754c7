//go:build !purego

package aesct

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// ctrKernel XORs the whole blocks of src with the keystream that starts at
// counter, into dst, which is as long.
func ctrKernel(kernel backend.Kernel, keys *roundKeys, rounds int, counter *ctrCounter, dst, src []byte) {
	switch kernel {
	case backend.AVX512:
		ctrAVX512(keys, rounds, counter, dst, src)
	case backend.AVX2:
		ctrAVX2(keys, rounds, counter, dst, src)
	default:
		ctrSSE(keys, rounds, counter, dst, src)
	}
}

//go:noescape
func ctrSSE(keys *roundKeys, rounds int, counter *ctrCounter, dst, src []byte)

//go:noescape
func ctrAVX2(keys *roundKeys, rounds int, counter *ctrCounter, dst, src []byte)

//go:noescape
func ctrAVX512(keys *roundKeys, rounds int, counter *ctrCounter, dst, src []byte)
