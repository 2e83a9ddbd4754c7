package backend

// Words is the kernel on machine words that this architecture may have.
const Words = ARMScalar
