// Its own declarations need shader model 6.10.
#include <enable_if>
#include <type_traits>
