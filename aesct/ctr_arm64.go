//go:build !purego

package aesct

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// ctrKernel has the contract in ctr_amd64.go.
func ctrKernel(kernel backend.Kernel, keys *roundKeys, rounds int, counter *ctrCounter, dst, src []byte) {
	if kernel == backend.ARMSHA3 {
		ctrEOR3(keys, rounds, counter, dst, src)
	} else {
		ctrARM(keys, rounds, counter, dst, src)
	}
}

//go:noescape
func ctrARM(keys *roundKeys, rounds int, counter *ctrCounter, dst, src []byte)

//go:noescape
func ctrEOR3(keys *roundKeys, rounds int, counter *ctrCounter, dst, src []byte)
