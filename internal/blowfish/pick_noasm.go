//go:build !(amd64 || arm64) || purego

package blowfish

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

func pick(_ ct.NoDump, _ backend.Kernel, out *[4]uint32, boxes *table, x uint32) {
	pickReference(ct.NoDump{}, out, boxes, x)
}
