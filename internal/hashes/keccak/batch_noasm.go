//go:build !(amd64 || arm64) || purego

package keccak

import "github.com/ctcrypto/ctcrypto/internal/ct"

func (b *Batch) squeezeGroups(_ ct.NoDump, out []byte, stride, blocks int) (taken int) { return 0 }
