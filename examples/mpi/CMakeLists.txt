set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
tracefold_all_extras(extras)
tracefold_add_program(tracefold_mpi SOURCES main.cpp LIBRARIES ${extras} MPI::MPI_CXX)
