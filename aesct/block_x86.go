//go:build (386 || amd64) && !purego

package aesct

func expandKernel(keys *roundKeys, key []byte) { expandAESNI(keys, key) }

func invertKernel(inverse, keys *roundKeys, rounds int) { invertAESNI(inverse, keys, rounds) }

func encryptKernel(keys *roundKeys, rounds int, dst, src []byte) {
	encryptAESNI(keys, rounds, dst, src)
}

func decryptKernel(inverse *roundKeys, rounds int, dst, src []byte) {
	decryptAESNI(inverse, rounds, dst, src)
}

// expandAESNI expands a key of 16, 24 or 32 bytes.
//
//go:noescape
func expandAESNI(keys *roundKeys, key []byte)

// invertAESNI derives the keys of the Equivalent Inverse Cipher (FIPS 197,
// section 5.3.5), in the order of their use.
//
//go:noescape
func invertAESNI(inverse, keys *roundKeys, rounds int)

// encryptAESNI encrypts the whole blocks of src into dst, which is as long.
//
//go:noescape
func encryptAESNI(keys *roundKeys, rounds int, dst, src []byte)

// decryptAESNI undoes encryptAESNI, given keys from invertAESNI.
//
//go:noescape
func decryptAESNI(keys *roundKeys, rounds int, dst, src []byte)
