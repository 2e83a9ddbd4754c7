//go:build !(amd64 || arm64) || purego

package inverse

type stepper = reference
