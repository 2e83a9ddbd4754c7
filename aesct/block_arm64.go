//go:build !purego

package aesct

// The contracts are those in block_x86.go.

//go:noescape
func expandKernel(keys *roundKeys, key []byte)

//go:noescape
func invertKernel(inverse, keys *roundKeys, rounds int)

//go:noescape
func encryptKernel(keys *roundKeys, rounds int, dst, src []byte)

//go:noescape
func decryptKernel(keys *roundKeys, rounds int, dst, src []byte)
