//go:build (386 || amd64) && !purego

package aesct

// cbcEncryptKernel encrypts the whole blocks of src into dst, which is as long,
// and leaves the last block of ciphertext in iv. It is not inlined because its
// stack check is where the goroutine yields to the garbage collector.
//
//go:noinline
func cbcEncryptKernel(keys *roundKeys, rounds int, iv *[BlockSize]byte, dst, src []byte) {
	cbcEncryptAESNI(keys, rounds, iv, dst, src)
}

//go:noescape
func cbcEncryptAESNI(keys *roundKeys, rounds int, iv *[BlockSize]byte, dst, src []byte)

//go:noescape
func cbcDecryptSSE(keys *roundKeys, rounds int, iv *[BlockSize]byte, dst, src []byte)
