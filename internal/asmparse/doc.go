// Package asmparse reads Go assembly for 386, amd64, arm and arm64.
//
// [Parse] runs the assembler's preprocessor (#define, #undef, #ifdef, #ifndef,
// #else, #endif and #include), evaluates constant expressions, gives each
// operand a type and resolves jumps. It checks syntax only: whether a mnemonic
// exists, and which operands it takes, is for the caller to judge.
//
// # Limits
//
// Input that passes one of these is an error, like any other bad input:
//
//   - macros nest 100 deep;
//   - includes nest 32 deep, and there are 1000 in all;
//   - macros and headers add 8 MiB of text to a file;
//   - expressions nest 200 deep.
package asmparse
