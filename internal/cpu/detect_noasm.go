//go:build !(amd64 || 386 || arm64 || arm) || purego

package cpu

func detect() Features { return 0 }
