// Breadth-first search from a tower on three pegs, with the depths in a std::map. Usage: map DISKS
// Prints the number of states, the greatest depth, and the seconds that the search took.
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <map>
#include <queue>

int main(int, char** arguments) {
    const int disks = std::atoi(arguments[1]);
    const auto began = std::chrono::steady_clock::now();
    std::map<std::uint64_t, int> depth{{0, 0}};  // A state has two bits for the peg of each disk.
    std::queue<std::pair<std::uint64_t, int>> waiting;
    int deepest = 0;
    for (waiting.emplace(0, 0); !waiting.empty(); waiting.pop()) {
        const auto [state, moves] = waiting.front();
        deepest = moves;
        int top[3] = {disks, disks, disks};
        for (int disk = disks - 1; disk >= 0; --disk) top[state >> 2 * disk & 3] = disk;
        for (std::uint64_t p = 0; p < 3; ++p)
            for (std::uint64_t q = 0; q < 3; ++q)
                if (top[p] < top[q]) {
                    const std::uint64_t next = state ^ (p ^ q) << 2 * top[p];
                    if (depth.try_emplace(next, moves + 1).second) waiting.emplace(next, moves + 1);
                }
    }
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    std::cout << depth.size() << ' ' << deepest << ' ' << taken.count() << '\n';
}
