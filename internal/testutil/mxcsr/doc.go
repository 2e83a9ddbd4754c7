// Package mxcsr tests that an x86 kernel sets MXCSR as Intel's processors need.
package mxcsr
