#include "import/gltf/draco.h"

#include <cstring>
#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <memory>
#include <new>

struct DracoMesh {
    std::unique_ptr<draco::Mesh> decoded;
};

namespace {

template <typename Work>
DracoStatus without_exceptions(const uint8_t *bytes, size_t size, Work work) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(bytes), size);
        return work(buffer);
    } catch (const std::bad_alloc &) {
        return DRACO_NO_MEMORY;
    } catch (...) {
        return DRACO_DAMAGED;
    }
}

DracoStatus read_counts(draco::DecoderBuffer &buffer, DracoCounts *claimed) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) return DRACO_DAMAGED;
    if (header.version_major != 2 || header.version_minor != 2) return DRACO_OTHER_VERSION;
    if (header.encoder_type != draco::TRIANGULAR_MESH) return DRACO_DAMAGED;
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) {
        return DRACO_DAMAGED;
    }
    uint8_t traversal = 0;
    bool read = header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING
                    ? draco::DecodeVarint(&claimed->triangles, &buffer) &&
                          draco::DecodeVarint(&claimed->vertices, &buffer)
                    : buffer.Decode(&traversal) &&
                          draco::DecodeVarint(&claimed->vertices, &buffer) &&
                          draco::DecodeVarint(&claimed->triangles, &buffer);
    return read ? DRACO_OK : DRACO_DAMAGED;
}

bool component_of(draco::DataType type, Component *component) {
    switch (type) {
    case draco::DT_INT8: *component = COMPONENT_I8; return true;
    case draco::DT_UINT8: *component = COMPONENT_U8; return true;
    case draco::DT_INT16: *component = COMPONENT_I16; return true;
    case draco::DT_UINT16: *component = COMPONENT_U16; return true;
    case draco::DT_INT32: *component = COMPONENT_I32; return true;
    case draco::DT_UINT32: *component = COMPONENT_U32; return true;
    case draco::DT_FLOAT32: *component = COMPONENT_F32; return true;
    default: return false;
    }
}

// Draco reserves for every attribute that is listed, before it looks for their values.
template <typename Decoder> class Bounded : public Decoder {
  public:
    DracoStatus decode(draco::DecoderBuffer &buffer, uint64_t bytes, draco::Mesh *mesh) {
        room = bytes;
        if (this->Decode(draco::DecoderOptions(), &buffer, mesh).ok()) return DRACO_OK;
        return failure;
    }

  protected:
    bool DecodeAllAttributes() override {
        const draco::PointCloud *points = this->point_cloud();
        uint64_t size = 0; // of a vertex: each value, as coded and as decoded
        for (int32_t i = 0; i < points->num_attributes(); i++) {
            const draco::PointAttribute *attribute = points->attribute(i);
            size += static_cast<uint64_t>(attribute->byte_stride()) +
                    sizeof(int32_t) * static_cast<uint8_t>(attribute->num_components());
        }
        if (size == 0 || points->num_points() <= room / size) return Decoder::DecodeAllAttributes();
        failure = DRACO_TOO_LARGE;
        return false;
    }

  private:
    uint64_t room = 0;
    DracoStatus failure = DRACO_DAMAGED;
};

DracoStatus decode_mesh(draco::DecoderBuffer &buffer, uint64_t room, draco::Mesh *mesh) {
    draco::DecoderBuffer start(buffer);
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&start, &header).ok()) return DRACO_DAMAGED;
    if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING)
        return Bounded<draco::MeshSequentialDecoder>().decode(buffer, room, mesh);
    if (header.encoder_method != draco::MESH_EDGEBREAKER_ENCODING) return DRACO_DAMAGED;
    return Bounded<draco::MeshEdgebreakerDecoder>().decode(buffer, room, mesh);
}

} // namespace

DracoStatus draco_peek(const uint8_t *bytes, size_t size, DracoCounts *claimed) {
    return without_exceptions(
        bytes, size, [&](draco::DecoderBuffer &buffer) { return read_counts(buffer, claimed); });
}

DracoStatus draco_decode(const uint8_t *bytes, size_t size, uint64_t room, DracoMesh **mesh,
                         DracoCounts *counts) {
    return without_exceptions(bytes, size, [&](draco::DecoderBuffer &buffer) {
        auto decoded = std::make_unique<draco::Mesh>();
        DracoStatus status = decode_mesh(buffer, room, decoded.get());
        if (status != DRACO_OK) return status;
        *mesh = new DracoMesh{std::move(decoded)};
        *counts = {(*mesh)->decoded->num_points(), (*mesh)->decoded->num_faces()};
        return DRACO_OK;
    });
}

void draco_destroy(DracoMesh *mesh) { delete mesh; }

void draco_copy_corners(const DracoMesh *mesh, uint32_t *corners) {
    for (draco::FaceIndex face(0); face < mesh->decoded->num_faces(); ++face) {
        for (const draco::PointIndex &point : mesh->decoded->face(face)) *corners++ = point.value();
    }
}

bool draco_describe(const DracoMesh *mesh, uint32_t id, Elements *elements) {
    const draco::PointAttribute *attribute = mesh->decoded->GetAttributeByUniqueId(id);
    if (!attribute || !component_of(attribute->data_type(), &elements->component)) return false;
    elements->count = mesh->decoded->num_points();
    elements->width = static_cast<uint8_t>(attribute->num_components());
    elements->stride = size_t{elements->width} * component_size(elements->component);
    return attribute->buffer() && attribute->byte_offset() == 0 &&
           static_cast<size_t>(attribute->byte_stride()) == elements->stride &&
           (attribute->is_mapping_identity() || attribute->indices_map_size() >= elements->count);
}

bool draco_copy_values(const DracoMesh *mesh, uint32_t id, const Elements *elements, uint8_t *out) {
    const draco::PointAttribute *attribute = mesh->decoded->GetAttributeByUniqueId(id);
    const draco::DataBuffer *values = attribute->buffer();
    size_t stride = elements->stride;
    for (draco::PointIndex point(0); point < elements->count; ++point, out += stride) {
        size_t offset = attribute->mapped_index(point).value() * stride;
        if (offset + stride > values->data_size()) return false;
        std::memcpy(out, values->data() + offset, stride);
    }
    return true;
}
